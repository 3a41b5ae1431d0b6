#include <fmt/format.h>

#include <algorithm>

#include "common/base/text.h"
#include "common/classroom/export_file.h"
#include "common/classroom/grader.h"
#include "common/classroom/gradescope.h"
#include "common/classroom/reports.h"
#include "common/classroom/results_folder.h"
#include "common/classroom/roster.h"
#include "common/classroom/similarity.h"
#include "common/classroom/slurm.h"
#include "common/cli/commands.h"
#include "common/cli/course_flags.h"

namespace warpbook {
namespace {

struct GradeRequest {
  std::string download;
  std::string out = "grades";
  CourseFlags course;
  std::string roster;
  std::string export_file;
  std::string column;
  std::string layout;
  std::string student;
  std::string gradescope;
  std::string task;
  std::optional<std::string> jobs;
  std::optional<std::string> seed;
  bool uses_slurm = false;
  bool has_no_sandbox = false;
  Limits limits;
};

bool parse(const Words& arguments, GradeRequest& request) {
  CommandLine line("warpbook grade",
                   "Grades a class, and writes a gradebook, feedback and reports.");
  line.option("submissions", "DOWNLOAD", request.download,
              "What Canvas, Moodle, Blackboard or Gradescope gave you, packed or not. Or a folder "
              "for each student.");
  line.option("--out", "DIR", request.out,
              "Where the results go. The default is grades. A second run goes on from them.");
  request.course.add_to(line);
  line.option("--roster", "FILE", request.roster,
              "A CSV file of names and ids, in place of the course's.");
  line.option(
      "--export", "FILE", request.export_file,
      "Your own export of Canvas's gradebook, or Moodle's grading worksheet. A copy is filled in.");
  line.option("--column", "NAME", request.column, "Canvas's name for this assignment.");
  line.choice("--layout", request.layout, layout_names, "The default goes by the files' names.");
  line.option("--student", "NAME", request.student,
              "All of the download is this one student's work.");
  line.option("--jobs", "N", request.jobs,
              "Students at a time. The default, and the most, is one for each core.");
  line.option("--seed", "N", request.seed,
              "For the inputs. The default is a random one, which is kept with the results.");
  line.flag("--slurm", request.uses_slurm, "Do the work as a Slurm job array, and wait for it.");
  line.flag("--no-sandbox", request.has_no_sandbox,
            "Run the students' code as yourself, with sight of all your files.");
  line.option("--task", "I/N", request.task, CommandLine::hidden);
  line.option("--gradescope", "FILE", request.gradescope, CommandLine::hidden);
  for (const char* name : {"--out", "--roster", "--export", "--student"}) line.refuse_empty(name);
  const LimitFlags limits(line, {.seconds = 20, .mebibytes = 2048});
  if (!line.parse(arguments)) return false;
  if (request.download.empty()) throw UsageError("say what to grade: warpbook grade DOWNLOAD.zip.");
  request.limits = limits.value();
  return true;
}

Delivery delivery_of(const GradeRequest& request) {
  std::vector<HandedFile> files = files_of(request.download, request.out);
  if (request.student.empty()) return sort_out(request.download, std::move(files), request.layout);
  return {.layout = "one student's work",
          .hand_ins = {{.person = {request.student},
                        .attempts = {{.files = std::move(files)}},
                        .folder = request.download}}};
}

/// Keeps every Nth student from the Ith on, for "I/N".
void keep_share(std::vector<Student>& students, const std::string& task) {
  const std::vector<std::string> parts = split(task + "/", '/');
  const int tasks = whole_number(parts[1], "--task", 1, 1'000'000);
  const int own = whole_number(parts[0], "--task", 0, tasks - 1);
  std::vector<Student> share;
  for (std::size_t index = own; index < students.size(); index += tasks)
    share.push_back(students[index]);
  students = share;
}

void grade_on_slurm(Words arguments, const Grader& grader, const std::vector<Student>& students,
                    const fs::path& logs) {
  std::erase(arguments, "--slurm");
  run_as_job_array(arguments, students.size(), logs);
  const auto waiting = std::ranges::count_if(
      students, [&](const Student& student) { return !grader.has_graded(student); });
  if (waiting > 0) {
    throw Error(
        fmt::format("the job left {} ungraded. Its logs are in {}. Run this again to go on.",
                    count_of(waiting, "student"), display_path(logs)));
  }
}

void show_changes(const std::vector<Record>& before, const Gradebook& gradebook) {
  Table table{{"student", "exercise", "was", "is now"}};
  for (const Record& old : before) {
    const Record record = gradebook.read(old.key);
    for (std::size_t index = old.changes.size(); index < record.changes.size(); ++index) {
      const Change& change = record.changes[index];
      table.rows.push_back({record.person.name, change.exercise, change.before, change.after});
    }
  }
  if (!table.rows.empty())
    fmt::print("\nThis regrade changed {}:\n{}", count_of(table.rows.size(), "mark"), table.text());
}

void show_notices(const Notices& notices, const fs::path& file) {
  constexpr std::size_t most_shown = 60;
  write_file(file, notices.empty() ? "" : join(notices, "\n") + "\n");
  if (!notices.empty()) fmt::print("\nThese need a look:\n");
  for (std::size_t index = 0; index < std::min(notices.size(), most_shown); ++index)
    fmt::print("  {}\n", notices[index]);
  if (notices.size() > most_shown)
    fmt::print("  All {} are in {}.\n", notices.size(), display_path(file));
}

}  // namespace

ExitStatus grade_command(const Words& arguments) {
  const Time start = std::time(nullptr);
  GradeRequest request;
  if (!parse(arguments, request)) return ExitStatus::success;
  const int workers = request.jobs ? whole_number(*request.jobs, "--jobs", 1, 4096) : 4096;
  const auto [course, assignment] = request.course.read();

  const fs::path out = request.out;
  const fs::path folder = assignment.name.empty() ? out : out / assignment.name;
  const std::optional<ExportFile> exported =
      ExportFile::open(request.export_file, request.column, assignment, folder);
  const fs::path roster_file = request.roster.empty() ? course.roster : fs::path(request.roster);
  const std::vector<Person> roster = !roster_file.empty() ? read_roster(roster_file)
                                     : exported           ? exported->people()
                                                          : std::vector<Person>();
  Delivery delivery = delivery_of(request);
  if (exported) exported->complete(delivery);

  open_results(out, assignment, request.seed);
  const Adjustments adjustments(out / "adjustments.csv", course);
  const Gradebook gradebook(folder, request.seed);
  std::vector<Student> students = students_of(delivery, roster, gradebook, assignment, adjustments);
  GradingRules rules{assignment,
                     request.limits,
                     request.has_no_sandbox ? Isolation::none : Isolation::sealed,
                     {fs::absolute(out)}};
  if (fs::is_directory(request.download))
    rules.secret_folders.push_back(fs::absolute(request.download));
  if (!request.gradescope.empty()) {
    rules.isolation = Isolation::other_user;
    rules.deadline = start + gradescope_seconds;
  }
  const Grader grader(rules, gradebook);
  if (!request.task.empty()) {
    keep_share(students, request.task);
    grader.grade(students, 1);
    return ExitStatus::success;
  }

  fmt::print("{} is {}, with {}.\n", request.download, delivery.layout,
             count_of(students.size(), "student"));
  const std::vector<Record> before = gradebook.read_all();
  request.uses_slurm ? grade_on_slurm(arguments, grader, students, folder / "slurm")
                     : grader.grade(students, workers);
  Notices& notices = delivery.notices;
  const auto notice = [&](const Notices& more) {
    notices.insert(notices.end(), more.begin(), more.end());
  };
  show_changes(before, gradebook);

  const Assignment reported =
      assignment.name.empty()
          ? with_earlier_exercises(assignment, gradebook.read_all(), request.course.without)
          : course.assignment(assignment.name);
  const std::vector<Mark> marks = marks_of(gradebook, reported, roster, adjustments);
  if (!request.gradescope.empty())
    write_file(request.gradescope, gradescope_result(marks.at(0), reported, notices));
  notice(notices_of(marks, reported));
  Reports reports = reports_of(marks, reported);
  if (exported) {
    reports.merge(exported->filled(marks, notices));
    exported->keep_in(folder, notices);
  }
  notice(write_reports(folder, reports));
  if (!assignment.name.empty())
    notice(write_reports(out, term_report(out, course, roster, adjustments)));
  write_for_similarity(folder / "similarity", students, assignment.exercises);

  show_notices(notices, folder / "needs-a-look.txt");
  fmt::print("\nGraded {} on {}. The gradebook is {}.\n", count_of(students.size(), "student"),
             count_of(assignment.exercises.size(), "exercise"),
             display_path(folder / "gradebook.csv"));
  return ExitStatus::success;
}

}  // namespace warpbook
