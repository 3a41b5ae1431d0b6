#include "common/classroom/export_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "common/base/text.h"
#include "common/classroom/roster.h"

namespace warpbook {
namespace {

/// In the order in which Canvas wants them back.
const Row canvas_headers{"Student",        "ID",           "SIS User ID", "SIS Login ID",
                         "Integration ID", "Root Account", "Section"};

constexpr const char* kept_export = "export/export.csv";
constexpr const char* kept_column = "export/column.txt";

Sheet read_export(const fs::path& file) {
  return Sheet::read(
      file, {"student", "id", "sisuserid", "section", "identifier", "grade", "maximumgrade"});
}

/// The number in "Participant 123", in any language.
std::string participant_in(const std::string& cell) {
  static const std::regex pattern(R"([^\d@]+(\d+))");
  std::smatch match;
  return cell.size() < 100 && std::regex_match(cell, match, pattern) ? match.str(1) : "";
}

}  // namespace

ExportFile::ExportFile(const fs::path& file, std::string column, bool is_insisted)
    : sheet_(read_export(file)), column_(std::move(column)), is_insisted_(is_insisted) {
  is_canvas_ = is_canvas_gradebook(sheet_);
  is_canvas_ ? read_canvas() : read_moodle();
  if (people_.empty()) throw UsageError(display_path(file) + " lists no students.");
}

std::optional<ExportFile> ExportFile::open(const fs::path& file, std::string column,
                                           const Assignment& assignment, const fs::path& folder) {
  if (file.empty() && !fs::exists(folder / kept_export)) return std::nullopt;
  if (column.empty()) column = assignment.column;
  if (column.empty() && fs::exists(folder / kept_column)) column = read_file(folder / kept_column);
  const std::string guessed = assignment.title.empty() ? "Warpbook" : assignment.title;
  return ExportFile(file.empty() ? folder / kept_export : file, column.empty() ? guessed : column,
                    !column.empty());
}

void ExportFile::keep_in(const fs::path& folder, Notices& notices) const {
  if (sheet_.file == folder / kept_export)
    notices.emplace_back(
        "The last run's --export was used again. Give a fresh one if work has come in since.");
  write_file(folder / kept_export, read_file(sheet_.file));
  write_file(folder / kept_column, is_insisted_ ? column_ : "");
}

void ExportFile::read_canvas() {
  static const std::regex numbered(R"((.{1,500}) \(\d+\))");  // As an assignment's header is.
  Row names;
  for (std::size_t column = 0; column < sheet_.header.size(); ++column) {
    std::smatch match;
    const std::string header = sheet_.header[column].substr(0, 600);
    if (!std::regex_match(header, match, numbered)) continue;
    names.push_back(header);
    if (plain_text(column_) != plain_text(header) &&
        plain_text(column_) != plain_text(match.str(1)))
      continue;
    if (grade_column_) {
      throw UsageError(
          fmt::format("{} has two columns called {}. Add the number to --column, as in '{}'.",
                      display_path(sheet_.file), column_, printable(header)));
    }
    grade_column_ = column;
  }
  if (!grade_column_ && is_insisted_) one_of(column_, "column", names);
  for (std::size_t row = 0; row < sheet_.rows.size(); ++row) {
    if (grade_column_ && sheet_.cell(row, {"student"}) == "Points Possible") {
      most_points_ = parse_amount(sheet_.rows[row][*grade_column_]);
      has_decimal_comma_ = contains(sheet_.rows[row][*grade_column_], ",");
    }
    if (const std::optional<Person> person = person_in(sheet_, row)) {
      people_.push_back(*person);
      rows_.push_back(row);
    }
  }
}

void ExportFile::read_moodle() {
  // In a language that we do not know, the grade stands before the maximum, which is everyone's.
  const auto is_maximum = [&](std::size_t column) {
    return std::ranges::all_of(sheet_.rows, [&](const Row& row) {
      return row[column] == sheet_.rows[0][column] && parse_amount(row[column]) > 0;
    });
  };
  const bool is_english = sheet_.column({"identifier"}).has_value();
  std::optional<std::size_t> maximum = sheet_.column({"maximumgrade"});
  grade_column_ = sheet_.column({"grade"});
  for (std::size_t column = sheet_.header.size(); !is_english && column-- > 2;) {
    if (is_maximum(column) && !maximum) grade_column_ = *(maximum = column) - 1;
  }
  const std::size_t identifier = sheet_.column({"identifier"}).value_or(0);
  if (!maximum || !grade_column_) {
    throw UsageError(display_path(sheet_.file) +
                     " is neither Canvas's gradebook, with Student, ID and Section, nor Moodle's "
                     "grading worksheet, with an identifier, a grade and a maximum grade.");
  }
  for (std::size_t index = 0; index < sheet_.rows.size(); ++index) {
    const Row& row = sheet_.rows[index];
    if (participant_in(row[identifier]).empty()) continue;
    const std::string id = moodle_number + participant_in(row[identifier]);
    Person person = is_english ? person_in(sheet_, index).value_or(Person{id}) : Person{id};
    // Only a worksheet that hides the names has no addresses.
    const auto address =
        std::ranges::find_if(row, [](const std::string& cell) { return contains(cell, "@"); });
    if (person.ids.empty() && address < row.begin() + static_cast<std::ptrdiff_t>(*grade_column_))
      person = {printable(row[1]), {printable(*address)}};
    person.ids.push_back(id);
    people_.push_back(person);
    rows_.push_back(index);
    most_points_ = parse_amount(row[*maximum]);
    if (!most_points_) sheet_.refuse(index, "the maximum grade is no number.");
    has_decimal_comma_ = contains(row[*maximum], ",");
  }
}

void ExportFile::complete(Delivery& delivery) const {
  std::vector<Person> submitters(delivery.hand_ins.size());
  std::ranges::transform(delivery.hand_ins, submitters.begin(), &HandIn::person);
  for (std::size_t place = 0; place < submitters.size(); ++place) {
    HandIn& hand_in = delivery.hand_ins[place];
    const std::optional<std::size_t> index = counterpart(submitters, place, people_);
    if (!index) continue;
    hand_in.person.add_ids_of(people_[*index]);
    const std::string when = sheet_.cell(rows_[*index], {"lastmodifiedsubmission"});
    if (hand_in.attempts.size() != 1 || hand_in.attempts[0].time) continue;
    for (const char* format :
         {"%A, %d %B %Y, %I:%M %p", "%A, %B %d, %Y, %I:%M %p", "%A, %d %B %Y, %R"}) {
      if (const std::optional<Time> time = parse_time(when, format))
        hand_in.attempts[0].time = time;
    }
  }
}

Reports ExportFile::filled(const std::vector<Mark>& marks, Notices& notices) const {
  std::vector<Row> rows = sheet_.rows;
  Row header = sheet_.header;
  const std::size_t column = grade_column_.value_or(header.size());
  const double most = most_points_.value_or(std::ranges::max(marks, {}, &Mark::possible).possible);
  const auto number = [&](double amount) {
    return replaced(amount_text(amount), ".", has_decimal_comma_ ? "," : ".");
  };
  if (!grade_column_) {
    notices.push_back(fmt::format(
        "Canvas has no column '{}', so importing makes one. --column names another.", column_));
    header.push_back(column_);
    for (std::size_t row = 0; row < rows.size(); ++row)
      rows[row].push_back(sheet_.cell(row, {"student"}) == "Points Possible" ? number(most) : "");
  }

  std::vector<bool> is_filled(people_.size());
  for (const Mark& mark : marks) {
    if (mark.is_blank()) continue;
    const std::optional<std::size_t> index = find_person(people_, mark.record.person);
    if (!index || is_filled[*index]) {
      notices.push_back(fmt::format("{} has no row of their own in {}.", printable(mark.record.key),
                                    display_path(sheet_.file)));
      continue;
    }
    is_filled[*index] = true;
    Row& row = rows[rows_[*index]];
    if (mark.possible > 0 || is_canvas_)
      row[column] = mark.possible > 0 ? number(most * mark.points / mark.possible) : "EX";
  }

  // Canvas would take every other assignment's marks back too, however stale.
  std::vector<std::size_t> kept;
  for (std::size_t index = 0; !is_canvas_ && index < header.size(); ++index) kept.push_back(index);
  for (const std::string& name : is_canvas_ ? canvas_headers : Row()) {
    if (const std::optional<std::size_t> found = sheet_.column({plain_text(name)}))
      header[kept.emplace_back(*found)] = name;
  }
  if (is_canvas_) kept.push_back(column);
  rows.insert(rows.begin(), header);
  std::string csv = byte_order_mark;
  for (const Row& row : rows) {
    Row cells;
    for (const std::size_t index : kept) cells.push_back(row[index]);
    csv += csv_line(cells);
  }
  return {{is_canvas_ ? "canvas.csv" : "moodle.csv", csv}};
}

}  // namespace warpbook
