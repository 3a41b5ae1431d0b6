#include "common/classroom/course.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "common/base/command_line.h"
#include "common/base/text.h"
#include "common/checker/problem_file.h"
#include "common/classroom/names.h"
#include "common/classroom/sheet.h"
#include "common/workbook/catalogue.h"
#include "common/workbook/marking.h"
#include "common/workbook/yaml_reader.h"

namespace warpbook {
namespace {

constexpr int most_counted = 999;  ///< In days.
constexpr const char* course_format_field = "warpbook_course_format";

class CourseReader : YamlReader {
 public:
  explicit CourseReader(const fs::path& file) : YamlReader(file, "assignment") {}

  [[nodiscard]] Course read() const {
    const YAML::Node top = parse();
    if (top.IsMap() && top[course_format_field].as<int>(1) > course_format)
      refuse(top[course_format_field].Mark(), "it is from a newer Warpbook. Update this one.");
    expect_keys(
        top, "field",
        {course_format_field, "title", "time_zone", "roster", "first_due", "late", "assignments"});
    Course course{.title = printable(text_or(top["title"], ""))};
    if (top["time_zone"])
      at(top["time_zone"], [&] { use_time_zone(course.time_zone = text(top["time_zone"])); });
    if (top["roster"]) course.roster = path().parent_path() / text(top["roster"]);

    const YAML::Node entries = top["assignments"];
    if (!entries || !entries.IsSequence() || entries.size() == 0)
      refuse(top.Mark(), "a course needs 'assignments', with a dash before each.");
    std::set<std::string> names;
    int week = 0;
    for (const YAML::Node& entry : entries) {
      const Assignment& added =
          course.assignments.emplace_back(assignment_from(entry, top, week + 1));
      week = added.week;
      if (!names.insert(plain_text(added.name)).second)
        refuse(entry.Mark(), added.name + " is listed twice.");
    }
    return course;
  }

  [[nodiscard]] int last_week() const {
    int last = 0;
    for (const YAML::Node& entry : field(parse(), "assignments"))
      last = std::max(last, count_from(entry, "week", 1, last + 1));
    return last;
  }

 private:
  /// Gives this line to whatever `work` refuses.
  template <class Work>
  std::invoke_result_t<Work> at(const YAML::Node& node, Work work) const {
    try {
      return work();
    } catch (const UsageError& error) {
      refuse(node.Mark(), printable(error.what()));
    }
  }

  [[nodiscard]] std::string text_or(const YAML::Node& node, const std::string& fallback) const {
    return node ? text(node) : fallback;
  }

  /// A list, or one line with commas.
  [[nodiscard]] std::string list_from(const YAML::Node& node) const {
    return node && node.IsSequence() ? join(texts(node), ",") : text_or(node, "");
  }

  [[nodiscard]] int count_from(const YAML::Node& map, const char* key, int least,
                               int fallback) const {
    const std::string digits = text_or(map[key], std::to_string(fallback));
    return at(map, [&] { return whole_number(digits, key, least, 9999); });
  }

  [[nodiscard]] double amount_from(const YAML::Node& node) const {
    const std::optional<double> amount = parse_amount(trim(replaced(text(node), "%", "")));
    if (!amount) refuse(node.Mark(), "expected a number, 0 or more.");
    return *amount;
  }

  [[nodiscard]] Time time_from(const YAML::Node& node) const {
    const std::optional<Time> time = parse_time(text(node));
    if (!time) {
      refuse(node.Mark(),
             fmt::format("'{}' is not a date in the form 2027-01-22 or 2027-01-22 17:00.",
                         printable(text(node))));
    }
    return *time;
  }

  [[nodiscard]] LateRule late_rule_from(const YAML::Node& map) const {
    expect_keys(map, "field", {"percent_per_day", "most_days", "grace_minutes"});
    LateRule rule{.grace_minutes = count_from(map, "grace_minutes", 0, 0)};
    if (map["percent_per_day"]) rule.percent_per_day = amount_from(map["percent_per_day"]);
    if (map["most_days"]) rule.most_days = count_from(map, "most_days", 0, 0);
    return rule;
  }

  void add_hidden_cases(const YAML::Node& map, Assignment& assignment) const {
    std::vector<std::string> numbers;
    numbers.reserve(assignment.exercises.size());
    for (const Exercise& exercise : assignment.exercises) numbers.push_back(exercise.number);
    expect_keys(map, "exercise", numbers);
    for (const auto& pair : map) {
      const Exercise& exercise = find_exercise(pair.first.Scalar());
      for (const std::string& piece : split(list_from(pair.second), ',')) {
        const std::string& word =
            assignment.hidden_cases[exercise.number].emplace_back(trim(piece));
        if (is_problem(word)) continue;
        if (std::isdigit(static_cast<unsigned char>(word[0])) == 0)
          refuse(pair.second.Mark(),
                 printable(word) + " is neither a size nor a problem that has been built.");
        at(pair.second, [&] {
          const Problem problem = load_problem(exercise.problem).problem;
          const std::string objection = problem.objection(parse_shape(word, problem.extents));
          if (!objection.empty()) throw UsageError(objection);
        });
      }
    }
  }

  [[nodiscard]] Assignment assignment_from(const YAML::Node& entry, const YAML::Node& top,
                                           int next_week) const {
    expect_keys(entry, "field",
                {"name", "title", "column", "week", "exercises", "without", "weight", "due", "late",
                 "hidden_cases"});
    const std::string name = text(field(entry, "name"));
    if (plain_text(name).empty() || name != printable(name) || contains(name, "/") ||
        name[0] == '.')
      refuse(entry["name"].Mark(), "a name must suit a folder, such as hw1.");
    const std::string wanted = list_from(field(entry, "exercises"));
    const std::string without = list_from(entry["without"]);
    if (wanted.empty()) refuse(entry["exercises"].Mark(), "exercises has no value.");
    Assignment assignment{
        .name = name,
        .exercises = at(entry["exercises"], [&] { return chosen_exercises(wanted, without); }),
        .title = printable(text_or(entry["title"], name)),
        .column = text_or(entry["column"], ""),
        .week = count_from(entry, "week", 1, next_week)};
    if (entry["weight"]) assignment.weight = amount_from(entry["weight"]);
    if (top["first_due"])
      assignment.due = days_after(time_from(top["first_due"]), 7 * (assignment.week - 1));
    if (entry["due"]) assignment.due = time_from(entry["due"]);
    if (entry["late"] || top["late"])
      assignment.late = late_rule_from(entry["late"] ? entry["late"] : top["late"]);
    if (entry["hidden_cases"]) add_hidden_cases(entry["hidden_cases"], assignment);
    return assignment;
  }
};

}  // namespace

double LateRule::share_after(int days) const {
  return days > most_days.value_or(days) ? 0
                                         : std::clamp(1 - days * percent_per_day / 100, 0.0, 1.0);
}

int Assignment::days_late(Time handed_in) const {
  const Time counted = handed_in - Time{60} * (late.grace_minutes + 1);
  int days = 0;
  while (due && days < most_counted && counted >= days_after(*due, days)) ++days;
  return days;
}

std::optional<Time> Assignment::cutoff(int extra_days) const {
  for (int days = 0; due && days < most_counted; ++days) {
    if (late.share_after(days + 1) == 0)
      return days_after(*due, days + extra_days) + Time{60} * (late.grace_minutes + 1);
  }
  return std::nullopt;
}

Course Course::read(const fs::path& file) { return CourseReader(file).read(); }

int Course::last_week_of(const fs::path& file) { return CourseReader(file).last_week(); }

const Assignment& Course::assignment(const std::string& name) const {
  std::vector<std::string> names;
  for (const Assignment& each : assignments) {
    if (plain_text(each.name) == plain_text(name)) return each;
    names.push_back(each.name);
  }
  if (name.empty() && assignments.size() == 1) return assignments[0];
  if (name.empty()) throw UsageError(fmt::format("say which assignment: {}.", join(names, ", ")));
  return assignments[one_of(name, "assignment", names)];
}

std::vector<std::string> Course::chapters() const {
  std::set<std::string> names;
  for (const Assignment& each : assignments) {
    for (const Exercise& exercise : each.exercises) names.insert(exercise.chapter);
  }
  return {names.begin(), names.end()};
}

std::string Course::text() const {
  YAML::Node top;
  top[course_format_field] = course_format;
  top["title"] = title;
  if (!time_zone.empty()) top["time_zone"] = time_zone;
  for (const Assignment& each : assignments) {
    YAML::Node entry;
    entry["name"] = each.name;
    entry["title"] = each.title;
    entry["week"] = each.week;
    for (const Exercise& exercise : each.exercises) entry["exercises"].push_back(exercise.number);
    entry["weight"] = amount_text(each.weight);
    if (each.due) entry["due"] = time_text(*each.due);
    entry["late"]["percent_per_day"] = amount_text(each.late.percent_per_day);
    entry["late"]["grace_minutes"] = each.late.grace_minutes;
    if (each.late.most_days) entry["late"]["most_days"] = *each.late.most_days;
    if (!each.hidden_cases.empty()) entry["hidden_cases"] = each.hidden_cases;
    for (const char* key : {"exercises", "late"}) entry[key].SetStyle(YAML::EmitterStyle::Flow);
    top["assignments"].push_back(entry);
  }
  return YAML::Dump(top) + "\n";
}

}  // namespace warpbook
