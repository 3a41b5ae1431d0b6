#include "common/classroom/marks.h"

#include <fmt/format.h>

#include <algorithm>

#include "common/base/text.h"
#include "common/classroom/students.h"

namespace warpbook {
namespace {

void add_up(Mark& mark, const Assignment& assignment) {
  int days = 0;
  for (const Exercise& exercise : assignment.exercises) {
    if (mark.status_of(exercise) == "excused") continue;
    mark.earned += mark.points_of(exercise);
    mark.possible += Grade::full_points;
    const Grade grade = mark.grade_of(exercise);
    days = std::max(
        days, grade.handed_in ? assignment.days_late(*grade.handed_in) : int{grade.is_marked_late});
  }
  mark.days_late =
      std::max(mark.adjustment.days_late.value_or(days) - mark.adjustment.extra_days, 0);
  mark.points = mark.earned * assignment.late.share_after(mark.days_late);
  if (const std::optional<Override> total = mark.adjustment.total) {
    mark.points = total->points;
    if (total->is_excused) mark.possible = 0;
  }
}

/// "missing: 1.2, 1.3; untouched: 1.4".
std::string gaps_of(const Mark& mark, const Assignment& assignment) {
  std::map<std::string, std::vector<std::string>> by_status;
  for (const Exercise& exercise : assignment.exercises) {
    const std::string status = mark.status_of(exercise);
    if (status == "missing" || status == "skipped" || mark.points == 0)
      by_status[status].push_back(exercise.number);
  }
  std::vector<std::string> gaps;
  gaps.reserve(by_status.size());
  for (const auto& [status, numbers] : by_status)
    gaps.push_back(status + ": " + join(numbers, ", "));
  return join(gaps, "; ");
}

}  // namespace

Grade Mark::grade_of(const Exercise& exercise) const {
  const auto found = record.grades.find(exercise.number);
  return found == record.grades.end() ? Grade{.feedback = "Nothing was handed in for it."}
                                      : found->second;
}

double Mark::points_of(const Exercise& exercise) const {
  const auto found = adjustment.exercises.find(exercise.number);
  return found == adjustment.exercises.end() ? grade_of(exercise).points() : found->second.points;
}

std::string Mark::status_of(const Exercise& exercise) const {
  const auto found = adjustment.exercises.find(exercise.number);
  if (found == adjustment.exercises.end()) return grade_of(exercise).status_text();
  return found->second.is_excused ? "excused" : "adjusted";
}

bool Mark::is_blank() const { return record.grades.empty() && !adjustment.total && earned == 0; }

std::string Mark::text() const {
  if (possible == 0) return "excused";
  return fmt::format("{} of {}{}", amount_text(points), possible,
                     days_late == 0 ? "" : fmt::format(", {} late", count_of(days_late, "day")));
}

std::vector<Mark> marks_of(const Gradebook& gradebook, const Assignment& assignment,
                           const std::vector<Person>& roster, const Adjustments& adjustments) {
  const std::vector<Record> records = records_of(gradebook, roster);
  const std::vector<Adjustment> adjusted = adjustments.of(assignment, people_of(records));
  std::vector<Mark> marks;
  for (std::size_t index = 0; index < records.size(); ++index) {
    marks.push_back({records[index], adjusted[index], roster.empty() || index < roster.size()});
    add_up(marks.back(), assignment);
  }
  return marks;
}

Notices notices_of(const std::vector<Mark>& marks, const Assignment& assignment) {
  Notices notices;
  for (const Mark& mark : marks) {
    const std::string name = printable(mark.record.key);
    if (!mark.is_on_roster)
      notices.push_back(
          name + " fits no one on the roster, or several. Put that name or its id in their row.");
    if (mark.adjustment.total) continue;
    if (mark.is_blank()) {
      notices.push_back(name + " handed in nothing.");
      continue;
    }
    const std::string gaps = gaps_of(mark, assignment);
    if (!gaps.empty() || mark.days_late > 0)
      notices.push_back(
          fmt::format("{} has {}{}.", name, mark.text(), gaps.empty() ? "" : " (" + gaps + ")"));
    const bool is_guessed = !mark.adjustment.days_late &&
                            std::ranges::any_of(mark.record.grades, [](const auto& entry) {
                              return entry.second.is_marked_late;
                            });
    if (is_guessed) {
      notices.push_back(name +
                        " is marked late, but not by how much. It counts as one day, unless "
                        "adjustments.csv gives days late.");
    }
  }
  return notices;
}

}  // namespace warpbook
