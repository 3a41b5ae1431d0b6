#include <fmt/format.h>

#include "common/base/text.h"
#include "common/classroom/archive.h"
#include "common/classroom/gradescope.h"
#include "common/cli/commands.h"
#include "common/cli/course_flags.h"

namespace warpbook {

ExitStatus autograder_command(const Words& arguments) {
  std::string zip = "autograder.zip";
  CourseFlags flags;
  CommandLine line("warpbook autograder", "Writes an autograder for Gradescope.");
  line.option("zip", "FILE.zip", zip, "The default is autograder.zip.");
  flags.add_to(line);
  if (!line.parse(arguments)) return ExitStatus::success;
  if (flags.file.empty() && flags.exercises.empty())
    throw UsageError(
        "say what it should grade, with --course and --assignment, or with --exercises.");
  if (fs::exists(zip)) throw UsageError(zip + " exists. Remove it, or choose another name.");
  check_writable(zip);

  const Assignment chosen = flags.read().second;
  Assignment assignment{.name = "gradescope", .exercises = chosen.exercises, .title = chosen.title};
  for (const Exercise& exercise : chosen.exercises) {
    if (chosen.hidden_cases.contains(exercise.number))
      assignment.hidden_cases[exercise.number] = chosen.hidden_cases.at(exercise.number);
  }
  const TemporaryFolder folder;
  fmt::print("{}", fill_autograder(folder.path(), {.assignments = {assignment}}).text());
  write_file(zip, zip_of(folder.path()));
  fmt::print("Wrote {}, for {}. Give the assignment {} points in Gradescope.\n", zip,
             count_of(assignment.exercises.size(), "exercise"),
             Grade::full_points * assignment.exercises.size());
  return ExitStatus::success;
}

}  // namespace warpbook
