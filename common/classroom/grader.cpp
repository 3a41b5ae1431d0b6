#include "common/classroom/grader.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <future>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/checker/compile/toolchain.h"
#include "common/cuda/nvcc.h"
#include "common/workbook/marking.h"

namespace warpbook {
namespace {

using Status = Grade::Status;

Grade stopped(const std::string& kind, const std::string& message) {
  return {.status = Status::fail, .feedback = message + "\n", .mistake = kind, .message = message};
}

/// Nothing that comes out of the sandbox is trusted to be well formed, or small.
Grade grade_from(const Exercise& exercise, const Finished& finished) {
  constexpr std::size_t longest_feedback = 16 << 10;
  if (finished.reason == Finished::Reason::out_of_time)
    return stopped("time_limit", "The check was stopped at its time limit.");
  if (finished.reason == Finished::Reason::out_of_memory)
    return stopped("memory_limit", "The check was stopped at its memory limit.");
  try {
    const Json json = Json::parse(finished.output.substr(0, finished.output.find("\n}\n") + 2));
    const Json fault = json.at("faults").empty() ? Json::object() : json.at("faults").at(0);
    const std::string message = fault.value("message", "");
    Grade grade{
        .status = Status::fail,
        .feedback = printable(json.value("text", message).substr(0, longest_feedback), "\n"),
        .mistake = printable(fault.value("kind", "").substr(0, 40)),
        .message = printable(message.substr(0, std::min<std::size_t>(message.find('\n'), 400)))};
    if (json.at("verdict") == "pass" && finished.succeeded()) {
      grade.status = Status::pass;
    } else if (json.at("verdict") == "skipped") {
      grade.status = Status::skipped;
    } else if (json.value("correct", false)) {
      grade.status = exercise.starts_correct() ? Status::still_slow : Status::over_budget;
    }
    if (grade.status == Status::still_slow)
      grade.feedback.insert(
          0, "The starter was correct already, so the points are for its budgets.\n");
    return grade;
  } catch (const Json::exception&) {
    return stopped("no_verdict",
                   "The check ended with no verdict. The code may have killed it, or used up its "
                   "processes or its disk.");
  }
}

/// Fingerprints of this program, and of all that it compiles and links an answer with.
std::string judging_code() {
  const Toolchain& tools = Toolchain::get();
  std::set<fs::path> files{own_executable(), tools.libraries / "toolchain.yaml",
                           tools.libraries / "libwarpbook_guest_main.a"};
  for (const std::string& link : tools.emulator_links) {
    if (is_inside(link, tools.libraries)) files.insert(link);
  }
  for (const char* folder : {"common/cuda/include", "common/emulator/runtime/include"}) {
    for (const fs::path& file : fs::recursive_directory_iterator(tools.checkout / folder)) {
      if (fs::is_regular_file(file)) files.insert(file);
    }
  }
  std::string prints;
  for (const fs::path& file : files) prints += fingerprint(read_file(file));
  return prints;
}

Grade best_of(const Handed& handed, const std::function<Grade(const Copy&)>& check) {
  if (handed.copies.empty()) return {Status::missing, handed.remark + "\n"};
  Grade best{Status::untouched, "Its code is still the starter's.\n"};
  const Copy* chosen = handed.copies.data();
  for (const Copy& copy : handed.copies) {
    if (handed.is_untouched || best.status == Status::pass) break;
    const Grade grade = check(copy);
    if (&copy != chosen && grade.points() <= best.points()) continue;
    best = grade;
    chosen = &copy;
  }
  const std::size_t count = handed.copies.size();
  best.feedback.insert(
      0, fmt::format("The file is {}.{}\n", printable(chosen->path),
                     count > 1 ? fmt::format(" It is the best of {} that differ.", count) : ""));
  best.handed_in = handed.time;
  best.is_marked_late = handed.is_marked_late;
  return best;
}

std::vector<std::string> hidden_cases_of(const Assignment& assignment, const Exercise& exercise) {
  const auto found = assignment.hidden_cases.find(exercise.number);
  return found == assignment.hidden_cases.end() ? std::vector<std::string>() : found->second;
}

}  // namespace

Grader::Grader(GradingRules rules, const Gradebook& gradebook)
    : rules_(std::move(rules)), gradebook_(gradebook) {
  const Toolchain& tools = Toolchain::get();
  const std::string shared = fingerprint(fmt::format("{} {} {} {} {}", gradebook.seed(),
                                                     rules_.limits.seconds, rules_.limits.mebibytes,
                                                     Nvcc(tools.nvcc()).release(), judging_code()));
  for (const Exercise& exercise : rules_.assignment.exercises) {
    std::string judges = shared + exercise.number +
                         read_file(exercise.file.parent_path().parent_path() / "exercises.yaml") +
                         read_file(tools.problem_library(exercise.problem));
    for (const std::string& hidden : hidden_cases_of(rules_.assignment, exercise))
      judges += " " + (is_problem(hidden) ? read_file(tools.problem_library(hidden)) : hidden);
    checks_[exercise.number] = fingerprint(judges);
  }
}

std::string Grader::basis_of(const Exercise& exercise, const Copy& copy) const {
  std::string all = checks_.at(exercise.number) + copy.text;
  for (const auto& [path, text] : copy.headers)
    all += fmt::format("\n{} {}\n{}", text.size(), path.string(), text);
  return fingerprint(all);
}

std::string Grader::basis_of(const Exercise& exercise, const Handed& handed) const {
  std::string all =
      fmt::format("{} {} {}", handed.remark, handed.time.value_or(0), handed.is_marked_late);
  for (const Copy& copy : handed.copies) all += copy.path + basis_of(exercise, copy);
  return fingerprint(all);
}

bool Grader::has_graded(const Student& student) const {
  Grades grades = gradebook_.read(student.key).grades;
  return std::ranges::all_of(rules_.assignment.exercises, [&](const Exercise& exercise) {
    return grades[exercise.number].basis == basis_of(exercise, student.handed.at(exercise.number));
  });
}

Grade Grader::check(const Exercise& exercise, const Copy& copy, const Sandbox& sandbox,
                    int core) const {
  const std::vector<std::string> hidden_cases = hidden_cases_of(rules_.assignment, exercise);
  const auto longest = static_cast<Time>(Sandbox::most_seconds(rules_.limits, hidden_cases.size()));
  if (rules_.deadline && std::time(nullptr) + longest > *rules_.deadline)
    return {Status::skipped,
            "No time was left for it. Look for an earlier answer that is very slow.\n"};
  std::vector<std::string> words{exercise.number};
  for (const std::string& hidden : hidden_cases) words.insert(words.end(), {"--also", hidden});
  words.emplace_back("--answer");
  const Finished finished = sandbox.check(words, exercise.file.filename(), copy, core);
  // Only something outside can signal the sandbox itself, so that is no fault of the student's.
  if (finished.reason == Finished::Reason::signalled && rules_.isolation != Isolation::other_user)
    throw Error("a check was killed from outside. Run this again to go on.");
  Grade grade = grade_from(exercise, finished);
  gradebook_.remember(basis_of(exercise, copy), grade);
  return grade;
}

/// Returns the student's points.
int Grader::grade_one(const Student& student, const std::function<const Sandbox&()>& sandbox,
                      int core) const {
  Record record = gradebook_.read(student.key);
  record.person = student.person;
  int points = 0;
  for (const Exercise& exercise : rules_.assignment.exercises) {
    const Handed& handed = student.handed.at(exercise.number);
    Grade& grade = record.grades[exercise.number];
    if (const std::string basis = basis_of(exercise, handed); grade.basis != basis) {
      const Grade before = std::exchange(
          grade, best_of(handed, [&](const Copy& copy) {
            const std::optional<Grade> known = gradebook_.recall(basis_of(exercise, copy));
            return known ? *known : check(exercise, copy, sandbox(), core);
          }));
      grade.basis = basis;
      if (!before.basis.empty() && before.status != grade.status)
        record.changes.push_back(
            {std::time(nullptr), exercise.number, before.status_text(), grade.status_text()});
      gradebook_.write(record);
    }
    points += grade.points();
  }
  return points;
}

void Grader::grade(const std::vector<Student>& students, int most_workers) const {
  // Trying one out takes seconds, and a regrade may need none.
  const std::shared_future<std::shared_ptr<Sandbox>> sandbox =
      std::async(std::launch::deferred, [&] {
        return std::make_shared<Sandbox>(rules_.isolation, rules_.limits, gradebook_.seed(),
                                         rules_.secret_folders);
      });
  std::atomic<std::size_t> taken = 0;
  std::atomic<std::size_t> done = 0;
  const auto work = [&](int core) {
    for (std::size_t index = taken++; index < students.size(); index = taken++) {
      const int points = grade_one(
          students[index], [sandbox]() -> const Sandbox& { return *sandbox.get(); }, core);
      fmt::print("[{}/{}] {}: {} of {}\n", ++done, students.size(), students[index].person.name,
                 points, Grade::full_points * rules_.assignment.exercises.size());
      std::fflush(stdout);
    }
  };
  std::vector<std::future<void>> workers;
  for (const int core : usable_cores()) {
    if (static_cast<int>(workers.size()) < most_workers)
      workers.push_back(std::async(std::launch::async, work, core));
  }
  for (std::future<void>& worker : workers) worker.get();
}

}  // namespace warpbook
