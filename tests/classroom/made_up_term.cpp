#include "tests/classroom/made_up_term.h"

#include <fmt/format.h>

#include <array>

#include "common/base/text.h"
#include "common/classroom/archive.h"

namespace warpbook::term {
namespace {

using Files = std::map<std::string, std::string>;

// Students 0 and 29 have the same name.
std::string first_name(int student) {
  return std::array{"Zoë", "José", "Mei", "明", "Ann Marie"}.at(student % 29 % 5);
}
std::string last_name(int student) {
  return std::array{"Müller", "van der Berg", "O'Neil", "Smith-Li", "Nguyễn", "Øst"}.at(student %
                                                                                        29 / 5);
}
std::string user_of(int student) { return fmt::format("s_{}", student); }
int canvas_id(int student) { return 5000 + student; }

Files for_canvas(const std::vector<Upload>& uploads, Files& beside) {
  Files files;
  int attachment = 70000;
  for (const auto& [student, day, own] : uploads) {
    std::string name = lower_case(last_name(student) + first_name(student));
    std::erase_if(name, [](char letter) { return contains(" '-", {&letter, 1}); });
    for (const auto& [file, text] : own)
      files[fmt::format("{}{}_{}_{}_{}", name, day > 0 ? "_LATE" : "", canvas_id(student),
                        ++attachment, file)] = text;
  }
  std::string& csv = beside["export.csv"] =
      "Student,ID,SIS User ID,SIS Login ID,Section,hw1 (11),hw2 (12),Last one (13),Current Score\n"
      ",,,,,Manual Posting,,,\n    Points Possible,,,,,10.00,10.00,10.00,(read only)\n";
  for (int student = 0; student < class_size; ++student) {
    csv += fmt::format("\"{}, {}\",{},{},{},GPU 101,,,,\n", last_name(student), first_name(student),
                       canvas_id(student), 900 + student, user_of(student));
  }
  csv += "\"Student, Test\",77,,,GPU 101,,,,\n";
  return files;
}

Files for_moodle(const std::vector<Upload>& uploads, int due_day, Files& beside) {
  Files files;
  std::map<int, std::string> times;
  const auto participant = [&](int student) { return 100 * due_day + student; };
  for (const auto& [student, day, own] : uploads) {
    times[student] = fmt::format("Friday, {} January 2027, 4:30 PM", due_day + day);
    for (const auto& [file, text] : own)
      files[fmt::format("{}_{}_assignsubmission_file{}/{}", name_of(student), participant(student),
                        student % 2 == 0 ? "_" : "", file)] = text;
  }
  std::string& csv = beside["export.csv"] =
      "Identifier,\"Full name\",\"Email address\",Status,Grade,\"Maximum Grade\",\"Grade can be "
      "changed\","
      "\"Last modified (submission)\",\"Last modified (grade)\",\"Feedback comments\"\n";
  for (int student = 0; student < class_size; ++student) {
    csv += fmt::format("\"Participant {}\",\"{}\",{}@example.edu,Submitted,,10.00,Yes,\"{}\",-,\n",
                       participant(student), name_of(student), user_of(student),
                       times.contains(student) ? times[student] : "-");
  }
  return files;
}

Files for_blackboard(const std::vector<Upload>& uploads, int due_day) {
  Files files;
  for (const auto& [student, day, own] : uploads) {
    const std::string start =
        fmt::format("Home_work_{}_attempt_2027-01-{:02}-16-30-00", user_of(student), due_day + day);
    files[start + ".txt"] = fmt::format("Name: {} ({})\r\nAssignment: Home_work\r\n",
                                        name_of(student), user_of(student));
    for (const auto& [file, text] : own) files[fmt::format("{}_{}", start, file)] = text;
  }
  return files;
}

Files for_gradescope(const std::vector<Upload>& uploads, int due_day) {
  Files files;
  std::map<int, std::string> entries;
  for (const auto& [student, day, own] : uploads) {
    entries[student] = fmt::format(
        "submission_{}:\n  :submitters:\n  - :name: {}\n    :sid: '{}'\n    :email: "
        "{}@example.edu\n"
        "  :created_at: 2027-01-{:02} 22:30:00.123456000 Z\n  :score: 0.0\n",
        3000 + student, name_of(student), 900 + student, user_of(student), due_day + day);
    for (const auto& [file, text] : own)
      files[fmt::format("assignment_1_export/submission_{}/{}", 3000 + student, file)] = text;
  }
  for (const auto& [student, entry] : entries)
    files["assignment_1_export/submission_metadata.yml"] += entry;
  return files;
}

void write_repositories(const std::vector<Upload>& uploads, int due_day, const fs::path& folder) {
  for (const auto& [student, day, own] : uploads) {
    const fs::path repository = folder / user_of(student);
    for (const auto& [file, text] : own) write_file(repository / file, text);
    const std::string date =
        fmt::format("GIT_COMMITTER_DATE=2027-01-{:02}T16:30:00-06:00", due_day + day);
    const char* const commit =
        "git init -q --template= && git add -A && git -c user.name=S -c user.email=s@example.edu "
        "commit -qm Work --allow-empty";
    EXPECT_TRUE(ended(run({{"env", "-C", repository, date, "sh", "-c", commit}}), 0));
  }
}

}  // namespace

std::string name_of(int student) { return first_name(student) + " " + last_name(student); }

std::string roster_text() {
  std::string csv = "First name,Last name,ID number,Email address\n";
  for (int student = 0; student < class_size; ++student)
    csv += fmt::format("{},{},{},{}@example.edu\n", first_name(student), last_name(student),
                       900 + student, user_of(student));
  return csv;
}

std::string zipped(const Files& files) {
  const TemporaryFolder folder;
  for (const auto& [path, text] : files) write_file(folder / path, text);
  return zip_of(folder.path());
}

std::vector<std::string> deliver(const std::string& layout, const std::vector<Upload>& uploads,
                                 int due_day, const fs::path& folder) {
  fs::remove_all(folder);
  if (layout == "folders") {
    write_repositories(uploads, due_day, folder);
    return {folder};
  }
  Files beside;
  Files files = layout == "canvas"       ? for_canvas(uploads, beside)
                : layout == "moodle"     ? for_moodle(uploads, due_day, beside)
                : layout == "blackboard" ? for_blackboard(uploads, due_day)
                                         : for_gradescope(uploads, due_day);
  files["__MACOSX/._litter"] = files[".DS_Store"] = "Litter.";
  write_file(folder / "download.zip", zipped(files));
  if (beside.empty()) return {folder / "download.zip"};
  write_file(folder / "export.csv", beside["export.csv"]);
  return {folder / "download.zip", "--export", folder / "export.csv"};
}

}  // namespace warpbook::term
