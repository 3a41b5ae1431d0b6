#include <fmt/format.h>

#include "common/base/text.h"
#include "common/cli/commands.h"
#include "common/workbook/catalogue.h"
#include "common/workbook/progress.h"
#include "common/workbook/starter.h"

namespace warpbook {
namespace {

/// Beside the exercise, where deleting the build folder cannot reach it.
fs::path keep_a_copy(const fs::path& file) {
  for (int number = 1;; ++number) {
    fs::path copy = fmt::format("{}.mine-{}", file.string(), number);
    if (fs::copy_file(file, copy, fs::copy_options::skip_existing)) return copy;
  }
}

}  // namespace

ExitStatus reset_command(const Words& arguments) {
  std::string word;
  CommandLine line("warpbook reset",
                   "Brings back an exercise's starter, and keeps a copy of your work.");
  line.option("exercise", "EXERCISE", word, "A number, a name or a path.");
  if (!line.parse(arguments)) return ExitStatus::success;
  if (word.empty()) throw UsageError("say which exercise to reset, such as: warpbook reset 2.1.");

  const Exercise& exercise = find_exercise(word);
  if (ExerciseProgress(exercise).stage() == Stage::not_started) {
    fmt::print("{} is already as it was handed out.\n", exercise.label());
    return ExitStatus::success;
  }
  const std::string& starter = starter_of(exercise);
  if (fs::exists(exercise.file))
    fmt::print("Your work is kept in {}\n", display_path(keep_a_copy(exercise.file)));
  write_file(exercise.file, starter);
  ExerciseProgress(exercise).note_hints_seen(0);
  fmt::print("{} is the starter again.\n", display_path(exercise.file));
  return ExitStatus::success;
}

}  // namespace warpbook
