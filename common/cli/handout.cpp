#include "common/classroom/handout.h"

#include <fmt/format.h>

#include <set>

#include "common/base/text.h"
#include "common/classroom/course.h"
#include "common/classroom/handout_history.h"
#include "common/cli/commands.h"
#include "common/workbook/catalogue.h"

namespace warpbook {

ExitStatus handout_command(const Words& arguments) {
  std::string folder;
  std::string wanted;
  std::string course_file;
  std::optional<std::string> week;
  CommandLine line(
      "warpbook handout",
      "Writes a git repository for students, with no solutions, or adds to an earlier one.");
  line.option("folder", "DIR", folder, "A new or empty folder, or an earlier handout.");
  line.option("--chapters", "LIST", wanted, "Only these, as in 1-4,7.");
  line.option("--course", "FILE", course_file,
              "Only this course's chapters, and its assignments and deadlines.");
  line.option("--week", "N", week, "Only as far as this week of it.");
  line.refuse_empty("--course");
  if (!line.parse(arguments)) return ExitStatus::success;
  if (folder.empty()) throw UsageError("say where it should go: warpbook handout DIR.");
  if (week && course_file.empty()) throw UsageError("--week goes with --course.");

  // An assignment that has been handed out is never taken back.
  int last_week = week ? whole_number(*week, "--week", 1, 9999) : 9999;
  if (const fs::path earlier = fs::path(folder) / "course.yaml"; week && fs::exists(earlier))
    last_week = std::max(last_week, Course::last_week_of(earlier));
  Course course = course_file.empty() ? Course() : Course::read(course_file);
  std::erase_if(course.assignments, [&](const Assignment& each) { return each.week > last_week; });
  for (Assignment& assignment : course.assignments) assignment.hidden_cases.clear();
  if (week && course.assignments.empty()) throw UsageError("the course has nothing by that week.");

  const HandoutHistory history(folder);
  std::set<std::string> chapters;
  for (const Words& some :
       {history.chapters(), course.chapters(),
        wanted.empty() && !course_file.empty() ? Words() : chosen_chapters(wanted)})
    chapters.insert(some.begin(), some.end());
  const TemporaryFolder draft;
  const Contents contents = fill_handout(draft.path(), {chapters.begin(), chapters.end()});
  if (!course_file.empty()) write_file(draft / "course.yaml", course.text());
  const auto commit = history.commit(draft.path(), "up to " + *chapters.rbegin());

  const std::string stale = list_of_files(
      "These starters have changed, but stay as students have them. Grade from the version that "
      "you handed out:",
      commit.stale_starters);
  fmt::print("{}{}", stale, contents.text());
  const std::string count = count_of(chapters.size(), "chapter");
  if (history.is_new()) {
    fmt::print("Wrote {} to {}. Students start with its README.md.\n", count, folder);
  } else if (commit.has_changes) {
    fmt::print("{} now has {}. Push it, and students get them with `git pull --no-rebase`.\n",
               folder, count);
  } else {
    fmt::print("{} has all of that already.\n", folder);
  }
  return ExitStatus::success;
}

}  // namespace warpbook
