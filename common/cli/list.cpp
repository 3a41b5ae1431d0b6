#include <fmt/format.h>

#include <array>
#include <nlohmann/json.hpp>

#include "common/cli/commands.h"
#include "common/workbook/catalogue.h"
#include "common/workbook/progress.h"

namespace warpbook {

ExitStatus list_command(const Words& arguments) {
  std::string wanted;
  bool as_json = false;
  CommandLine line("warpbook list", "Shows your progress, and what to do next.");
  line.option("--chapters", "LIST", wanted, "Only these, as in 1-4,7.");
  line.flag("--json", as_json, "Print one JSON object, and nothing else.");
  if (!line.parse(arguments)) return ExitStatus::success;

  constexpr std::array words{"not started", "not checked", "failing", "passed"};
  Table table{{"number", "name", "standing", "task"}};
  Json entries = Json::array();
  int passed = 0;
  for (const Exercise& exercise : chosen_exercises(wanted)) {
    const Stage stage = ExerciseProgress(exercise).stage();
    if (stage == Stage::passed) ++passed;
    const char* const standing = words.at(static_cast<std::size_t>(stage));
    table.rows.push_back({exercise.number, exercise.name, standing, exercise.title});
    entries.push_back({{"exercise", exercise.number},
                       {"name", exercise.name},
                       {"standing", standing},
                       {"title", exercise.title},
                       {"file", exercise.file}});
  }
  fmt::print("{}", as_json ? json_text({{"exercises", entries}})
                           : fmt::format("{}\n{} of {} passed. {}", table.text(), passed,
                                         table.rows.size(), next_step_text()));
  return ExitStatus::success;
}

}  // namespace warpbook
