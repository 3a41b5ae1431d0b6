#include "common/cli/course_flags.h"

#include <algorithm>

#include "common/base/error.h"
#include "common/checker/compile/toolchain.h"
#include "common/workbook/catalogue.h"

namespace warpbook {

void CourseFlags::add_to(CommandLine& line) {
  line.option("--course", "FILE", file, "A course file.");
  line.option("--assignment", "NAME", assignment, "Which of its assignments.");
  line.option("--chapters,--exercises", "LIST", exercises,
              "Only these chapters and exercises, as in 1-4,7.2.");
  line.option("--without", "LIST", without, "Leave these out.");
  line.refuse_empty("--course");
}

std::pair<Course, Assignment> CourseFlags::read() const {
  if (file.empty()) {
    if (!assignment.empty()) throw UsageError("--assignment goes with --course.");
    return {{}, {"", chosen_exercises(exercises, without)}};
  }
  if (!without.empty()) throw UsageError("with --course, `without` goes into the course file.");
  const Course course = Course::read(file);
  Assignment chosen = course.assignment(assignment);
  const std::vector<Exercise> wanted = chosen_exercises(exercises);
  std::erase_if(chosen.exercises, [&](const Exercise& exercise) {
    return std::ranges::count(wanted, exercise.number, &Exercise::number) == 0;
  });
  if (chosen.exercises.empty()) throw UsageError(chosen.name + " has none of those exercises.");
  return {course, chosen};
}

std::string handed_out_course() {
  const fs::path file = Toolchain::get().checkout / "course.yaml";
  return fs::exists(file) ? file : "";
}

}  // namespace warpbook
