#include "common/classroom/adjustments.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "common/base/command_line.h"
#include "common/base/text.h"
#include "common/classroom/gradebook.h"
#include "common/workbook/catalogue.h"

namespace warpbook {
namespace {

const Row adjustment_headers{"student",    "assignment", "exercise", "points",
                             "extra days", "days late",  "note"};

Sheet read_adjustments(const fs::path& file) {
  if (!fs::exists(file)) write_file(file, byte_order_mark + csv_line(adjustment_headers));
  Row names = adjustment_headers;
  for (std::string& name : names) name = plain_text(name);
  Sheet sheet = Sheet::read(file, names);
  for (const std::string& header : sheet.header) {
    if (std::ranges::count(names, plain_text(header)) > 0) continue;
    throw UsageError(fmt::format("{} has a column '{}'. The choices are: {}.", display_path(file),
                                 printable(header), join(adjustment_headers, ", ")));
  }
  return sheet;
}

/// Gives this row's line to whatever `work` refuses.
template <class Work>
void at_row(const Sheet& sheet, std::size_t row, Work work) {
  try {
    work();
  } catch (const UsageError& error) {
    sheet.refuse(row, error.what());
  }
}

Override override_from(const std::string& text, double most) {
  if (plain_text(text) == "excused") return {.is_excused = true};
  const std::optional<double> points = parse_amount(text);
  if (!points || *points > most)
    throw UsageError(fmt::format("points must be from 0 to {}, or excused, not '{}'.", most, text));
  return {*points};
}

}  // namespace

Adjustments::Adjustments(const fs::path& file, const Course& course)
    : sheet_(read_adjustments(file)) {
  for (std::size_t row = 0; row < sheet_.rows.size(); ++row) {
    at_row(sheet_, row, [&] {
      const std::string name = sheet_.cell(row, {"assignment"});
      const std::string number = exercise_in(row);
      if (course.assignments.empty()) {
        if (!name.empty()) throw UsageError("an assignment's name needs --course.");
        assignments_.emplace_back();
        return;
      }
      const Assignment& assignment = course.assignment(name);
      if (!number.empty() &&
          std::ranges::count(assignment.exercises, number, &Exercise::number) == 0)
        throw UsageError(fmt::format("{} is not part of {}.", number, assignment.name));
      assignments_.push_back(assignment.name);
    });
  }
}

/// Its number. Some spreadsheets write 2.3 as 2,3.
std::string Adjustments::exercise_in(std::size_t row) const {
  const std::string word = replaced(sheet_.cell(row, {"exercise"}), ",", ".");
  return word.empty() ? "" : find_exercise(word).number;
}

void Adjustments::apply(std::size_t row, const Assignment& assignment,
                        Adjustment& adjustment) const {
  const auto cell = [&](const char* name) { return sheet_.cell(row, {name}); };
  const std::string number = exercise_in(row);
  if (!number.empty()) {
    if (!(cell("extradays") + cell("dayslate")).empty())
      throw UsageError("days go with a whole assignment. Give them a row with no exercise.");
    adjustment.exercises[number] = override_from(cell("points"), Grade::full_points);
  } else if (!cell("points").empty()) {
    const std::size_t count =
        assignment.name.empty() ? all_exercises().size() : assignment.exercises.size();
    adjustment.total =
        override_from(cell("points"), 1.0 * Grade::full_points * static_cast<double>(count));
  }
  if (!cell("extradays").empty())
    adjustment.extra_days += whole_number(cell("extradays"), "extra days", 0, 999);
  if (!cell("dayslate").empty())
    adjustment.days_late = whole_number(cell("dayslate"), "days late", 0, 999);
  if (!cell("note").empty())
    adjustment.notes.push_back(printable(replaced(cell("note"), "\n", " ")));
}

std::vector<Adjustment> Adjustments::of(const Assignment& assignment,
                                        const std::vector<Person>& people) const {
  std::vector<Adjustment> adjustments(people.size());
  // A student's own row has the last word over one for everyone.
  std::vector<std::size_t> rows(sheet_.rows.size());
  std::iota(rows.begin(), rows.end(), 0);
  std::stable_partition(rows.begin(), rows.end(),
                        [&](std::size_t row) { return sheet_.cell(row, {"student"}) == "*"; });
  for (const std::size_t row : rows) {
    if (assignments_[row] != assignment.name) continue;
    at_row(sheet_, row, [&] {
      const std::string who = sheet_.cell(row, {"student"});
      std::vector<std::string> names;
      int fitting = 0;
      for (std::size_t index = 0; index < people.size(); ++index) {
        names.push_back(people[index].name);
        if (who != "*" && !people[index].is_called(who)) continue;
        ++fitting;
        apply(row, assignment, adjustments[index]);
      }
      if (fitting == 0)
        throw UsageError(fmt::format("there is no student '{}'.{}", who, suggestion(who, names)));
      if (fitting > 1 && who != "*")
        throw UsageError(fmt::format("'{}' fits several students. Give an id.", who));
    });
  }
  return adjustments;
}

}  // namespace warpbook
