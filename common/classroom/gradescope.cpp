#include "common/classroom/gradescope.h"

#include <nlohmann/json.hpp>

#include "common/base/text.h"
#include "common/checker/compile/toolchain.h"
#include "common/report/json.h"

namespace warpbook {

Contents fill_autograder(const fs::path& folder, const Course& course) {
  const Toolchain& tools = Toolchain::get();
  Contents contents = fill_handout(folder / "warpbook", course.chapters());
  fs::remove_all(folder / "warpbook/docs");
  // With no CMakeLists.txt, this is no chapter, but its problems are built.
  for (const fs::path& file :
       tools.own.empty() ? std::vector<fs::path>() : entries_of(tools.own / "problems")) {
    if (!fs::is_regular_file(file)) continue;
    copy_with_folders(file, folder / "warpbook/chapters/hidden/problems" / file.filename());
    contents.own.push_back("problems" / file.filename());
  }
  for (const char* script : {"setup.sh", "run_autograder"}) {
    copy_with_folders(tools.checkout / "common/classroom/kit" / script, folder / script);
    fs::permissions(folder / script,
                    fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                    fs::perm_options::add);
  }
  write_file(folder / "course.yaml", course.text());
  return contents;
}

std::string gradescope_result(const Mark& mark, const Assignment& assignment,
                              const Notices& notices) {
  Json json{{"score", mark.earned}, {"output", join(notices, "\n")}, {"tests", Json::array()}};
  for (const Exercise& exercise : assignment.exercises) {
    const Grade grade = mark.grade_of(exercise);
    json["tests"].push_back({{"name", exercise.name + ": " + grade.status_text()},
                             {"number", exercise.number},
                             {"score", grade.points()},
                             {"max_score", Grade::full_points},
                             {"status", grade.status == Grade::Status::pass ? "passed" : "failed"},
                             {"output", grade.feedback},
                             {"visibility", "visible"}});
  }
  return json_text(json);
}

}  // namespace warpbook
