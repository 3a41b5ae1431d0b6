#include <fmt/format.h>

#include <chrono>
#include <cstdio>
#include <map>
#include <thread>
#include <utility>

#include "common/cli/commands.h"
#include "common/workbook/catalogue.h"
#include "common/workbook/marking.h"
#include "common/workbook/progress.h"

namespace warpbook {
namespace {

void check_and_show(const Exercise& exercise, const CheckOptions& options) {
  fmt::print("\n{:-<96}\n", "");
  try {
    const CheckResult result = mark_own_work(exercise, options);
    fmt::print("{}\n{}", marking_text(exercise, result), follow_up_text(exercise, result));
  } catch (const UsageError& error) {
    fmt::print("error: {}\n", error.what());  // Such as an empty file. The next save may mend it.
  }
  fmt::print("\nWatching. Save an exercise to check it, or press Ctrl-C to stop.\n");
  std::fflush(stdout);
}

}  // namespace

ExitStatus watch_command(const Words& arguments) {
  std::string word;
  CheckOptions options;
  CommandLine line("warpbook watch",
                   "Checks an exercise now, and any exercise whenever you save it.");
  line.option("exercise", "EXERCISE", word, "Where to begin. The default is the next exercise.");
  line.choice("--backend", options.backend, {"gpu", "emulator"}, "As for check.");
  const LimitFlags limits(line);
  if (!line.parse(arguments)) return ExitStatus::success;
  options.limits = limits.value();

  // Polling works on network drives and under WSL, where change notifications do not.
  std::map<fs::path, fs::file_time_type> saved_at;
  const auto was_saved = [&](const Exercise& exercise) {
    std::error_code missing;  // Some editors save by removing the file first.
    const fs::file_time_type time = fs::last_write_time(exercise.file, missing);
    return !missing && std::exchange(saved_at[exercise.file], time) != time;
  };
  for (const Exercise& exercise : all_exercises()) was_saved(exercise);
  check_and_show(named_or_next_exercise(word), options);
  while (true) {
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    for (const Exercise& exercise : all_exercises()) {
      if (was_saved(exercise)) check_and_show(exercise, options);
    }
  }
}

}  // namespace warpbook
