#include <fmt/format.h>

#include "common/base/text.h"
#include "common/classroom/answers.h"
#include "common/classroom/archive.h"
#include "common/cli/check_several.h"
#include "common/cli/commands.h"
#include "common/cli/course_flags.h"
#include "common/workbook/catalogue.h"

namespace warpbook {
namespace {

/// The answer and the learner's own headers, where they lie in the checkout.
void add_answer(const Exercise& exercise, const fs::path& folder) {
  if (!fs::exists(exercise.file)) return;
  const fs::path place = folder / "chapters" / exercise.chapter / "exercises";
  const std::string text = read_file(exercise.file);
  write_file(place / exercise.file.filename(), text);
  const auto find = [&](const fs::path& path) -> std::optional<std::string> {
    const fs::path file = exercise.file.parent_path() / path;
    return fs::is_regular_file(file) ? std::optional(read_file(file)) : std::nullopt;
  };
  for (const auto& [path, header] : headers_of(text, find)) {
    const fs::path file = (place / path).lexically_normal();
    if (!is_inside(file, folder)) {
      throw UsageError(
          fmt::format("{} includes {}, which is outside the checkout. Move it beside the exercise.",
                      display_path(exercise.file), path.string()));
    }
    write_file(file, header);
  }
}

}  // namespace

ExitStatus submit_command(const Words& arguments) {
  std::string word;
  std::string out;
  std::string course_file = handed_out_course();
  CheckOptions options{.backend = "emulator"};  // As grading does.
  CommandLine line("warpbook submit",
                   "Says what passes, and packs your answers into a zip to hand in.");
  line.option("assignment", "ASSIGNMENT", word,
              "Its name, or a list of chapters and exercises, as in 1-2,3.1.");
  line.option("--out", "FILE.zip", out, "The default is the assignment's name, in this folder.");
  line.option("--course", "FILE", course_file, "The default is the handout's own.");
  const LimitFlags limits(line);
  if (!line.parse(arguments)) return ExitStatus::success;
  options.limits = limits.value();

  const Course course = course_file.empty() ? Course() : Course::read(course_file);
  const bool is_named = std::ranges::count(course.assignments, word, &Assignment::name) > 0;
  const bool is_list =
      !is_named && (course_file.empty() || std::isdigit(static_cast<unsigned char>(word[0])) != 0);
  if (is_list && word.empty()) throw UsageError("say what to pack, such as: warpbook submit 1-2.");
  const Assignment assignment =
      is_list ? Assignment{"answers", chosen_exercises(word)} : course.assignment(word);
  if (out.empty()) out = assignment.name + ".zip";
  if (!out.ends_with(".zip")) throw UsageError("--out must end in .zip.");
  check_writable(out);

  const TemporaryFolder folder;
  for (const Exercise& exercise : assignment.exercises) add_answer(exercise, folder.path());
  const std::string zip = zip_of(folder.path());
  check_several(assignment.exercises, options, false);
  write_file(out, zip);
  if (assignment.due) {
    const int days = assignment.days_late(std::time(nullptr));
    fmt::print("It is due at {}{}.{}\n", time_text(*assignment.due),
               course.time_zone.empty() ? "" : " in " + course.time_zone,
               days == 0 ? "" : fmt::format(" It is now {} late.", count_of(days, "day")));
  }
  fmt::print("Wrote {}. Nothing has been sent: upload that file to your course's site.\n", out);
  return ExitStatus::success;
}

}  // namespace warpbook
