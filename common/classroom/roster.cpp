#include "common/classroom/roster.h"

#include <algorithm>

#include "common/base/text.h"

namespace warpbook {
namespace {

using Headers = std::vector<std::string>;

const Headers full_names{"name", "fullname", "student", "studentname", "rostername", "displayname"};
const Headers first_names{"firstname", "givenname", "forename", "first"};
const Headers last_names{"lastname", "surname", "familyname", "last"};
/// The first that a sheet has is the one that a gradebook shows.
const Headers id_headers{
    "sisuserid", "studentid",    "studentnumber", "idnumber",       "sid",      "id",
    "netid",     "userid",       "username",      "login",          "loginid",  "sisloginid",
    "email",     "emailaddress", "github",        "githubusername", "canvasid", "folder"};

}  // namespace

const Headers person_headers = [] {
  Headers all;
  for (const Headers& some : {full_names, first_names, last_names, id_headers})
    all.insert(all.end(), some.begin(), some.end());
  return all;
}();

bool is_canvas_gradebook(const Sheet& sheet) {
  return sheet.column({"student"}) && sheet.column({"id"}) && sheet.column({"section"});
}

std::optional<Person> person_in(const Sheet& sheet, std::size_t row) {
  const bool has_parts = sheet.column(first_names) && sheet.column(last_names);
  Person person{has_parts ? trim(sheet.cell(row, first_names) + " " + sheet.cell(row, last_names))
                          : sheet.cell(row, full_names)};
  for (const std::string& header : id_headers) {
    if (const std::string id = sheet.cell(row, {header}); !id.empty())
      person.ids.push_back(printable(id));
  }
  if (is_canvas_gradebook(sheet)) {
    if (!parse_amount(sheet.cell(row, {"id"})) || person.name == "Student, Test")
      return std::nullopt;
    person.ids.push_back(canvas_number + sheet.cell(row, {"id"}));
  }
  person.name = printable(replaced(replaced(person.name, "\n", " "), "\t", " "));
  if (person.name.empty() && !person.ids.empty()) person.name = person.ids[0];
  return person.name.empty() ? std::nullopt : std::optional(person);
}

std::vector<Person> read_roster(const fs::path& file) {
  const Sheet sheet = Sheet::read(file, person_headers);
  if (!sheet.column(person_headers)) {
    throw UsageError(display_path(file) +
                     " has no column that says who a row is. Head one with name, id or email.");
  }
  std::vector<Person> people;
  for (std::size_t row = 0; row < sheet.rows.size(); ++row) {
    const std::optional<Person> person = person_in(sheet, row);
    if (!person) continue;
    const auto twin = std::ranges::find_if(people, [&](const Person& other) {
      return other.name == person->name && other.ids == person->ids;
    });
    if (twin == people.end()) {
      people.push_back(*person);
    } else if (person->ids.empty()) {
      sheet.refuse(row,
                   person->name + " is listed twice. If they are two people, give each an id.");
    }
  }
  if (people.empty()) throw UsageError(display_path(file) + " lists no students.");
  return people;
}

std::optional<std::size_t> find_person(const std::vector<Person>& people, const Person& wanted) {
  const auto fit = [&](const Person& person) {
    for (const char* kind : {canvas_number, moodle_number}) {
      const auto number_of = [&](const Person& one) {
        const auto found = std::ranges::find_if(
            one.ids, [&](const std::string& id) { return id.starts_with(kind); });
        return found == one.ids.end() ? "" : *found;
      };
      if (!number_of(person).empty() && !number_of(wanted).empty() &&
          number_of(person) != number_of(wanted))
        return 0;
    }
    // A name outweighs a bare number, since one system's for a student may be another's for someone
    // else.
    const bool is_sure = std::ranges::any_of(wanted.ids, [&](const std::string& id) {
      return person.has_id(id) && id.find_first_not_of("0123456789") != std::string::npos;
    });
    return 2 * int{person.has_name(wanted.name)} + (is_sure ? 3 : int{person.shares_an_id(wanted)});
  };
  std::vector<int> fits(people.size());
  std::ranges::transform(people, fits.begin(), fit);
  const auto best = std::ranges::max_element(fits);
  if (best == fits.end() || *best == 0 || std::ranges::count(fits, *best) > 1) return std::nullopt;
  return best - fits.begin();
}

std::optional<std::size_t> counterpart(const std::vector<Person>& people, std::size_t index,
                                       const std::vector<Person>& others) {
  const std::optional<std::size_t> other = find_person(others, people[index]);
  return other && find_person(people, others[*other]) == index ? other : std::nullopt;
}

}  // namespace warpbook
