#include "common/classroom/reports.h"

#include <fmt/format.h>

#include <algorithm>

#include "common/base/text.h"
#include "common/classroom/mistakes_page.h"
#include "common/classroom/roster.h"
#include "common/draw/svg.h"

namespace warpbook {
namespace {

std::string id_cell(const Person& person) {
  return text_cell(person.ids.empty() ? "" : printable(person.ids[0]));
}

std::string gradebook_csv(const std::vector<Mark>& marks, const std::vector<Exercise>& exercises) {
  const bool has_more = std::ranges::any_of(marks, [](const Mark& mark) {
    return !mark.record.person.ids.empty() || mark.days_late > 0 || !mark.adjustment.notes.empty();
  });
  std::string csv = byte_order_mark + std::string("student,points,possible");
  for (const Exercise& exercise : exercises)
    csv += fmt::format(",{0} points,{0} status", exercise.label());
  csv += has_more ? ",id,days late,note\r\n" : "\r\n";
  for (const Mark& mark : marks) {
    csv += fmt::format("{},{},{}", text_cell(mark.record.person.name), amount_text(mark.points),
                       mark.possible);
    for (const Exercise& exercise : exercises)
      csv += fmt::format(",{},{}", amount_text(mark.points_of(exercise)), mark.status_of(exercise));
    if (has_more) {
      csv += fmt::format(",{},{},{}", id_cell(mark.record.person), mark.days_late,
                         text_cell(join(mark.adjustment.notes, " ")));
    }
    csv += "\r\n";
  }
  return csv;
}

std::string test_suite(const Mark& mark, const std::vector<Exercise>& exercises) {
  const std::string name = escape_markup(mark.record.person.name);
  std::map<std::string, int> counts;
  std::string cases;
  for (const Exercise& exercise : exercises) {
    const std::string status = mark.status_of(exercise);
    const char* const element = status == "skipped" || status == "excused" ? "skipped" : "failure";
    std::string body;
    if (mark.points_of(exercise) < Grade::full_points) {
      ++counts[element];
      body = fmt::format(R"(<{0} message="{1}">{2}</{0}>)", element, status,
                         escape_markup(mark.grade_of(exercise).feedback));
    }
    cases += fmt::format("    <testcase classname=\"{}\" name=\"{}\">{}</testcase>\n", name,
                         escape_markup(exercise.label()), body);
  }
  return fmt::format(
      "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" skipped=\"{}\">\n{}  </testsuite>\n",
      name, exercises.size(), counts["failure"], counts["skipped"], cases);
}

std::string feedback_text(const Mark& mark, const std::vector<Exercise>& exercises) {
  std::string text = fmt::format("{}: {}\n", mark.record.person.name, mark.text());
  if (mark.points != mark.earned)
    text += fmt::format("The exercises alone come to {}.\n", amount_text(mark.earned));
  for (const std::string& note : mark.adjustment.notes)
    text += "From your instructor: " + note + "\n";
  for (const Exercise& exercise : exercises) {
    text += fmt::format("\n== {}: {}, {} of {} ==\n{}\n", exercise.label(),
                        mark.status_of(exercise), amount_text(mark.points_of(exercise)),
                        Grade::full_points, trim(mark.grade_of(exercise).feedback));
  }
  return text;
}

}  // namespace

Reports reports_of(const std::vector<Mark>& marks, const Assignment& assignment) {
  Reports reports{{"gradebook.csv", gradebook_csv(marks, assignment.exercises)},
                  {"mistakes.html", mistakes_page(marks, assignment)}};
  std::string suites;
  std::string changes;
  for (const Mark& mark : marks) {
    suites += test_suite(mark, assignment.exercises);
    reports[fs::path("feedback") / (mark.record.key + ".txt")] =
        feedback_text(mark, assignment.exercises);
    for (const auto& [time, exercise, before, after] : mark.record.changes) {
      changes +=
          fmt::format("{},{},{},{},{}\r\n", time_text(time), text_cell(mark.record.person.name),
                      text_cell(exercise), text_cell(before), text_cell(after));
    }
  }
  reports["junit.xml"] =
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n" + suites + "</testsuites>\n";
  if (!changes.empty())
    reports["changes.csv"] =
        byte_order_mark + csv_line({"when", "student", "exercise", "before", "after"}) + changes;
  return reports;
}

Reports term_report(const fs::path& folder, const Course& course, const std::vector<Person>& roster,
                    const Adjustments& adjustments) {
  std::vector<const Assignment*> graded;
  std::vector<Person> people = roster;
  std::map<std::pair<std::size_t, const Assignment*>, Mark> marks;
  std::string header;
  for (const Assignment& assignment : course.assignments) {
    if (!Gradebook::is_in(folder / assignment.name)) continue;
    const std::vector<Mark> all =
        marks_of(Gradebook(folder / assignment.name, {}), assignment, roster, adjustments);
    if (std::ranges::all_of(all, &Mark::is_blank)) continue;
    graded.push_back(&assignment);
    header += "," + text_cell(assignment.name + " %");
    for (std::size_t index = 0; index < all.size(); ++index) {
      Person person = all[index].record.person;
      std::erase_if(person.ids,
                    [](const std::string& id) { return id.starts_with(moodle_number); });
      std::optional<std::size_t> row = index < roster.size() ? index : find_person(people, person);
      if (!row || marks.contains({*row, &assignment})) {
        row = people.size();
        people.push_back(person);
      }
      marks.emplace(std::pair(*row, &assignment), all[index]);
    }
  }

  std::string csv = byte_order_mark + ("student,id,total %" + header) + "\r\n";
  for (std::size_t row = 0; row < people.size(); ++row) {
    double weighted = 0;
    double weights = 0;
    std::string cells;
    for (const Assignment* assignment : graded) {
      const auto found = marks.find({row, assignment});
      if (found != marks.end() && found->second.possible == 0) {
        cells += ",excused";
        continue;
      }
      const double share =
          found == marks.end() ? 0 : 100 * found->second.points / found->second.possible;
      weighted += assignment->weight * share;
      weights += assignment->weight;
      cells += "," + amount_text(share);
    }
    csv += fmt::format("{},{},{}{}\r\n", text_cell(people[row].name), id_cell(people[row]),
                       weights == 0 ? "" : amount_text(weighted / weights), cells);
  }
  return {{"term.csv", csv}};
}

}  // namespace warpbook
