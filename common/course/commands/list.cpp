#include <fmt/format.h>

#include <array>

#include "common/course/commands/commands.h"
#include "common/course/course.h"

namespace warpbook {

ExitStatus list_command(const Words& arguments) {
  if (!CommandLine("warpbook list", "Shows your progress, and what to do next.").parse(arguments)) {
    return ExitStatus::success;
  }
  constexpr std::array words{"not started", "not checked", "failing", "passed"};
  Table table{{"number", "name", "standing", "task"}};
  int passed = 0;
  for (const Exercise& exercise : all_exercises()) {
    const Standing standing = Record(exercise).standing();
    if (standing == Standing::passed) ++passed;
    table.rows.push_back({exercise.number, exercise.name,
                          words.at(static_cast<std::size_t>(standing)), exercise.title});
  }
  fmt::print("{}\n{} of {} passed. {}", table.text(), passed, table.rows.size(), next_step_text());
  return ExitStatus::success;
}

}  // namespace warpbook
