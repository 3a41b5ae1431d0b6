#include "common/classroom/students.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "common/base/text.h"
#include "common/classroom/roster.h"

namespace warpbook {
namespace {

/// The name, with an id if another has that name too, as a file may be called.
std::string key_of(const Person& person, const std::vector<Person>& everyone) {
  constexpr std::size_t longest = 200;  // Leaves room for the extension in a name of 255 bytes.
  std::string key = person.name;
  if (std::ranges::count(everyone, key, &Person::name) > 1) {
    key += fmt::format(" ({})", person.ids.empty() ? "with no id" : person.ids[0]);
  }
  key = replaced(key, "/", "_");
  if (key.empty() || key[0] == '.') key.insert(0, "_");
  return key.size() > longest ? key.substr(0, longest) + fingerprint(key) : key;
}

/// Says where a name and the ids do not tell the same story.
void mention_doubts(const std::vector<std::pair<Person, Person>>& matches, Notices& notices) {
  constexpr std::size_t most_listed = 5;
  Notices by_name_alone;
  for (const auto& [given, listed] : matches) {
    if (given.ids.empty() || given.ids[0].starts_with(moodle_number)) continue;
    const std::string taken = printable(fmt::format("The work of {} ({}) is taken for that of {}",
                                                    given.name, given.ids[0], listed.name));
    if (!listed.ids.empty() && !listed.shares_an_id(given)) {
      by_name_alone.push_back(fmt::format("{} ({}), by name alone.", taken, listed.ids[0]));
    } else if (!listed.has_name(given.name) && !contains(given.name, given.ids[0]) &&
               listed.name != given.ids[0]) {
      notices.push_back(taken + ", by id alone.");
    }
  }
  if (by_name_alone.size() > most_listed)
    by_name_alone = {
        fmt::format("{} are known by name alone, since the roster has other ids for them.",
                    count_of(by_name_alone.size(), "student"))};
  notices.insert(notices.end(), by_name_alone.begin(), by_name_alone.end());
}

std::vector<Student> identify(Delivery& delivery, const std::vector<Person>& roster) {
  std::vector<Person> submitters;
  submitters.reserve(delivery.hand_ins.size());
  for (const HandIn& hand_in : delivery.hand_ins) submitters.push_back(hand_in.person);
  std::vector<Person> everyone = roster;
  everyone.insert(everyone.end(), submitters.begin(), submitters.end());

  std::vector<Student> students;
  std::set<std::string> keys;
  std::vector<std::pair<Person, Person>> matches;
  for (std::size_t index = 0; index < submitters.size(); ++index) {
    Student& student =
        students.emplace_back(Student{key_of(submitters[index], everyone), submitters[index]});
    if (const std::optional<std::size_t> listed = counterpart(submitters, index, roster)) {
      student = {key_of(roster[*listed], roster), roster[*listed]};
      matches.emplace_back(submitters[index], roster[*listed]);
      student.person.add_ids_of(submitters[index]);
    }
    while (!keys.insert(student.key).second) student.key += "+";
    student.person.name = printable(student.person.name);
    delivery.hand_ins[index].person = student.person;
  }
  mention_doubts(matches, delivery.notices);
  return students;
}

void adopt_records(const Gradebook& gradebook, const std::vector<Record>& wanted) {
  std::vector<Record> strays = gradebook.read_all();
  std::vector<Record> unrecorded = wanted;
  std::erase_if(unrecorded, [&](const Record& one) {
    return std::ranges::count(strays, one.key, &Record::key) > 0;
  });
  std::erase_if(strays, [&](const Record& one) {
    return std::ranges::count(wanted, one.key, &Record::key) > 0;
  });
  const std::vector<Person> stray_people = people_of(strays);
  const std::vector<Person> people = people_of(unrecorded);
  for (std::size_t index = 0; index < strays.size(); ++index) {
    if (const std::optional<std::size_t> owner = counterpart(stray_people, index, people))
      gradebook.rename(strays[index].key, unrecorded[*owner].key);
  }
}

/// An attempt that is too late to earn anything must not push out one that was in time.
void drop_worthless_attempts(HandIn& hand_in, std::optional<Time> cutoff, Notices& notices) {
  std::vector<Attempt>& attempts = hand_in.attempts;
  while (attempts.size() > 1 && cutoff && attempts[0].time >= cutoff) {
    notices.push_back(fmt::format("{}: the attempt of {} is too late, so an earlier one is graded.",
                                  hand_in.person.name, time_text(*attempts[0].time)));
    attempts.erase(attempts.begin());
  }
}

}  // namespace

std::vector<Person> people_of(const std::vector<Record>& records) {
  std::vector<Person> people(records.size());
  std::ranges::transform(records, people.begin(), &Record::person);
  return people;
}

std::vector<Record> records_of(const Gradebook& gradebook, const std::vector<Person>& roster) {
  std::vector<Record> records;
  for (const Person& person : roster) {
    Record& record = records.emplace_back(gradebook.read(key_of(person, roster)));
    const Person known = std::exchange(record.person, person);
    record.person.add_ids_of(known);
  }
  for (const Record& record : gradebook.read_all()) {
    if (std::ranges::count(records, record.key, &Record::key) == 0) records.push_back(record);
  }
  return records;
}

std::vector<Student> students_of(Delivery& delivery, const std::vector<Person>& roster,
                                 const Gradebook& gradebook, const Assignment& assignment,
                                 const Adjustments& adjustments) {
  std::vector<Student> students = identify(delivery, roster);
  std::vector<Record> known;
  const auto know = [&](const std::string& key, const Person& person) {
    if (std::ranges::count(known, key, &Record::key) == 0) known.push_back({key, person});
  };
  for (const Student& student : students) know(student.key, student.person);
  for (const Person& person : roster) know(key_of(person, roster), person);
  adopt_records(gradebook, known);
  for (const Record& record : gradebook.read_all()) know(record.key, record.person);
  const std::vector<Adjustment> adjusted = adjustments.of(assignment, people_of(known));

  std::vector<std::string> undated;
  for (std::size_t index = 0; index < students.size(); ++index) {
    HandIn& hand_in = delivery.hand_ins[index];
    const Adjustment& adjustment = adjusted[index];
    const std::optional<Time> cutoff =
        adjustment.days_late ? std::nullopt : assignment.cutoff(adjustment.extra_days);
    drop_worthless_attempts(hand_in, cutoff, delivery.notices);
    students[index].handed = find_answers(hand_in, assignment.exercises, cutoff, delivery.notices);
    const bool is_undated = std::ranges::any_of(students[index].handed, [](const auto& entry) {
      return !entry.second.copies.empty() && !entry.second.is_untouched && !entry.second.time;
    });
    if (is_undated && !adjustment.days_late) undated.push_back(hand_in.person.name);
  }
  if (!undated.empty() && assignment.due && !delivery.marks_late_work) {
    delivery.notices.push_back(fmt::format(
        "Nothing says when {} handed in. That counts as in time, unless adjustments.csv gives days "
        "late.",
        undated.size() > 5 ? count_of(undated.size(), "student") : join(undated, "; ")));
  }
  return students;
}

}  // namespace warpbook
