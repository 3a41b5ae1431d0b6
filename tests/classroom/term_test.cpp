// A made-up class goes through three assignments, in each course system's layout.
#include <fmt/format.h>

#include <array>

#include "common/base/text.h"
#include "common/classroom/hand_ins.h"
#include "common/classroom/sheet.h"
#include "tests/classroom/made_up_term.h"

namespace warpbook::term {

constexpr const char* course_file = R"(title: Made up
time_zone: America/Chicago
roster: roster.csv
first_due: 2027-01-08 17:00
late: {percent_per_day: 10, most_days: 3}
assignments:
  - {name: hw1, exercises: [1.1, 1.2], weight: 1}
  - {name: hw2, exercises: 1, without: [1.1, 1.2, 1.5], weight: 1}
  - {name: hw3, exercises: [1.5, 2.1], weight: 2, column: Last one}
)";

/// Those who do something of their own. Of the others, one in five makes a mistake.
enum Who {
  adjusted = 1,
  regraded = 6,
  late = 7,
  renamer = 8,
  zipper = 9,
  absent = 10,
  includer = 11,
  retrier = 12,
  excused = 13,
  idler = 14,
  extended = 15,
  dawdler = 18
};

struct Week {
  std::string name;
  std::array<fs::path, 2> files;
  int due_day;

  [[nodiscard]] std::vector<Upload> uploads(bool is_second_run, bool sees_attempts) const {
    const auto solution = [&](int index) {
      return read_file(source_path("solutions") / files.at(index));
    };
    const std::string first = files[0].filename();
    const std::string second = files[1].filename();
    std::vector<Upload> all;
    for (int student = 0; student < class_size; ++student) {
      Upload upload{student,
                    student == late ? 2 : int{student == extended},
                    {{first, solution(0)}, {second, solution(1)}}};
      if (student % 5 == 1 && student != includer && !(student == regraded && is_second_run))
        upload.files[first] = "void broken( {";
      if (student == renamer)
        upload.files = {{files[0].stem().string() + " (1).cu", solution(0)},
                        {second + ".txt", solution(1)}};
      if (student == zipper)
        upload.files = {{"work.zip", zipped({{"hw/inner.zip", zipped(upload.files)},
                                             {"__MACOSX/._" + first, "Litter."}})}};
      if (student == includer)
        upload.files = {
            {first, "#include \"mine.h\"\n"}, {"mine-1.h", solution(0)}, {second, solution(1)}};
      if (student == retrier) all.push_back({student, -1, {{first, "void broken( {"}}});
      if (student == dawdler && sees_attempts)
        all.insert(all.end(), {upload, {student, 2, upload.files}});
      if (student == dawdler && sees_attempts) upload = {student, 8, {{first, "void broken( {"}}};
      if (student == idler)
        upload.files = {
            {first, "// Mine.\n" + read_file(source_path("chapters") / files[0].parent_path() /
                                             "exercises" / first)},
            {"notes.pdf", "%PDF"}};
      if (student != absent) all.push_back(upload);
    }
    return all;
  }

  /// Out of 4, worked out apart from the grader.
  [[nodiscard]] double deserved(int student) const {
    if (student == absent || student == idler) return 0;
    if (student == late) return 3.2;
    if (student == adjusted && name == "hw1") return 3.5;
    if (student == regraded && name == "hw2") return 4;
    return student % 5 == 1 && student != includer ? 2 : 4;
  }
};

const std::array<Week, 3> weeks{
    {{"hw1", {"01_indexing/1_guard.cu", "01_indexing/2_cover.cu"}, 8},
     {"hw2", {"01_indexing/3_bias.cu", "01_indexing/4_few_threads.cu"}, 15},
     {"hw3", {"01_indexing/5_planes.cu", "02_transpose/1_mirror.cu"}, 22}}};

void expect_marks(const fs::path& out, const Week& week) {
  const Sheet gradebook = Sheet::read(out / week.name / "gradebook.csv", {"student"});
  ASSERT_EQ(gradebook.rows.size(), class_size);
  for (int student = 0; student < class_size; ++student) {
    const bool is_excused = student == excused && week.name == "hw3";
    EXPECT_EQ(gradebook.cell(student, {"student"}), name_of(student));
    EXPECT_EQ(parse_amount(gradebook.cell(student, {"points"})),
              is_excused ? 0 : week.deserved(student))
        << student;
    EXPECT_EQ(gradebook.cell(student, {"possible"}), is_excused ? "0" : "4") << student;
  }
}

void expect_import(const fs::path& file, const Week& week, bool is_canvas) {
  const Sheet sheet = Sheet::read(file, {"student", "identifier"});
  ASSERT_EQ(sheet.header.size(), is_canvas ? 6 : 10);
  const std::size_t first =
      sheet.rows.size() - class_size - 1;  // Canvas's own rows lie round them.
  for (int student = 0; student < class_size; ++student) {
    std::string wanted = student == absent ? "" : amount_text(2.5 * week.deserved(student));
    if (student == excused && week.name == "hw3") wanted = is_canvas ? "EX" : "";
    EXPECT_EQ(is_canvas ? sheet.rows.at(first + student)[5] : sheet.rows.at(student)[4], wanted)
        << student;
  }
}

void expect_totals(const fs::path& out) {
  const Sheet term = Sheet::read(out / "term.csv", {"student"});
  ASSERT_EQ(term.rows.size(), class_size);
  for (int student = 0; student < class_size; ++student) {
    const double first_two = weeks[0].deserved(student) + weeks[1].deserved(student);
    const double total =
        student == excused ? first_two / 8 : (first_two + 2 * weeks[2].deserved(student)) / 16;
    EXPECT_NEAR(parse_amount(term.cell(student, {"total"})).value(), 100 * total, 0.006) << student;
  }
}

void run_term(const std::string& layout, const TemporaryFolder& folder) {
  const fs::path out = folder / layout;
  std::string adjustments =
      "student;assignment;exercise;points;extra days;days "
      "late;note\n901;hw1;1,1;1,5;;;Nearly.\ns_13;hw3;;excused\n";
  for (const Week& week : weeks) {
    adjustments += fmt::format("{};{};;;1\n", name_of(extended), week.name);
    if (layout == "canvas")
      adjustments += fmt::format("s_7;{};;;;2\n", week.name);  // It does not say how late.
  }
  write_file(out / "adjustments.csv", adjustments);

  for (const Week& week : weeks) {
    SCOPED_TRACE(layout + " " + week.name);
    // The answers are the same in every layout, so one's checks serve the others.
    if (const fs::path first = folder / "canvas" / week.name; layout != "canvas") {
      copy_with_folders(first / "seed.txt", out / week.name / "seed.txt");
      fs::copy(first / "checks", out / week.name / "checks");
    }
    const auto grade = [&](bool is_second_run) {
      std::vector<std::string> words = deliver(
          layout, week.uploads(is_second_run, layout == "blackboard" || layout == "folders"),
          week.due_day, folder / "download");
      words.insert(words.begin(), {"grade", "--course", folder / "course.yaml", "--assignment",
                                   week.name, "--out", out, "--no-sandbox"});
      if (is_second_run && words[words.size() - 2] == "--export") words.resize(words.size() - 2);
      return run_program("warpbook", words);
    };
    const Finished finished = grade(false);
    ASSERT_TRUE(ended(finished, 0, "with 29 students"));
    EXPECT_THAT(lower_case(finished.output),
                HasSubstr(layout == "folders" ? "a folder for each" : layout + "'s layout"));
    for (const std::string& words :
         {name_of(absent) + " handed in nothing", name_of(idler) + " has 0 of 4",
          std::string("notes.pdf is not graded"), std::string("(1).cu is taken for"),
          name_of(late) + " has 3.2 of 4, 2 days late"})
      EXPECT_THAT(finished.output, HasSubstr(words));
    if (week.name == "hw2") {
      EXPECT_TRUE(ended(grade(true), 0, "This regrade changed 1 mark"));
      EXPECT_THAT(read_file(out / "hw2/changes.csv"),
                  HasSubstr(name_of(regraded) + R"(","'1.3","fail","pass")"));
    }
    expect_marks(out, week);
    if (layout == "canvas" || layout == "moodle")
      expect_import(out / week.name / (layout + ".csv"), week, layout == "canvas");
  }
  SCOPED_TRACE(layout);
  expect_totals(out);
  EXPECT_EQ(read_file(out / "adjustments.csv"), adjustments);
  EXPECT_THAT(read_file(out / "hw1/mistakes.html"), HasSubstr("<b>compile error</b>"));
  EXPECT_EQ(entries_of(out / "hw1/similarity/submissions").size(), class_size - 2);
  EXPECT_EQ(entries_of(out / "hw1/similarity/base").size(), 2);
  EXPECT_EQ(entries_of(out / "hw1/feedback").size(), class_size);
}

TEST(MaintainerTerm, EveryMarkAndTotalIsRightInEachLayout) {
  const TemporaryFolder folder;
  write_file(folder / "course.yaml", course_file);
  write_file(folder / "roster.csv", roster_text());
  for (const std::string& layout : layout_names) run_term(layout, folder);
  if (const char* const kept = std::getenv("WARPBOOK_KEEP_TERM"))
    fs::copy(folder.path(), kept, fs::copy_options::recursive);
}

}  // namespace warpbook::term
