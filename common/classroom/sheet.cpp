#include "common/classroom/sheet.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "common/base/text.h"
#include "common/classroom/names.h"

namespace warpbook {
namespace {

/// Every row that has something in it, with no header yet.
Sheet cut_up(const fs::path& file, const std::string& text, char separator) {
  Sheet sheet{file};
  Row row{""};
  int line = 1;
  int first_line = 1;
  bool is_quoted = false;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char letter = text[index];
    line += int{letter == '\n'};
    if (letter == '"' && is_quoted && text[index + 1] == '"') {
      row.back() += text[++index];
    } else if (letter == '"' && (is_quoted || trim(row.back()).empty())) {
      is_quoted = !is_quoted;
    } else if (is_quoted || (letter != separator && letter != '\n')) {
      row.back() += letter;
    } else if (letter == separator) {
      row.emplace_back();
    } else {
      for (std::string& cell : row) cell = trim(cell);
      if (!join(row, "").empty() && !row[0].starts_with("```")) {
        sheet.rows.push_back(row);
        sheet.lines.push_back(first_line);
      }
      row = {""};
      first_line = line;
    }
  }
  if (is_quoted)
    throw UsageError(
        fmt::format("{}:{}: a quote is never closed.", display_path(file), first_line));
  return sheet;
}

std::ptrdiff_t filled_cells(const Row& row) {
  return std::ssize(row) - std::ranges::count(row, "");
}

/// The one that most lines have outside quotes. On a tie, commas are likelier to be part of a name.
char separator_of(const std::string& text) {
  std::string outside;
  const std::vector<std::string> pieces = split(text, '"');
  for (std::size_t index = 0; index < pieces.size(); index += 2) outside += pieces[index];
  const std::vector<std::string> lines = split_lines(outside);
  const auto lines_with = [&](char separator) {
    return std::ranges::count_if(
        lines, [&](const std::string& line) { return line.find(separator) != std::string::npos; });
  };
  char best = ',';
  for (const char other : {';', '\t'}) {
    if (lines_with(other) >= std::max<std::ptrdiff_t>(lines_with(best), 1)) best = other;
  }
  return best;
}

}  // namespace

Sheet Sheet::read(const fs::path& file, const std::vector<std::string>& names) {
  const std::string text = as_typed(read_file(file)) + "\n";
  const Utf8Locale locale;
  if (text.starts_with("PK\3\4") || std::mbstowcs(nullptr, text.c_str(), 0) == std::size_t(-1))
    throw UsageError(display_path(file) + " is not UTF-8 text. Save it as \"CSV UTF-8\".");

  Sheet sheet = cut_up(file, text, separator_of(text));
  if (sheet.rows.empty()) throw UsageError(display_path(file) + " is empty.");
  const auto known_names = [&](const Row& row) {
    return std::ranges::count_if(row, [&](const std::string& cell) {
      return std::ranges::count(names, plain_text(cell)) > 0;
    });
  };
  // A row of group names may stand above the header, and share a word with it.
  auto header = std::ranges::max_element(sheet.rows, {}, known_names);
  if (known_names(*header) == 0) {
    header = std::ranges::find_if(sheet.rows, [](const Row& row) { return filled_cells(row) > 2; });
    if (header == sheet.rows.end()) header = sheet.rows.begin();
  }
  sheet.header = *header;
  sheet.lines.erase(sheet.lines.begin(), sheet.lines.begin() + (header + 1 - sheet.rows.begin()));
  sheet.rows.erase(sheet.rows.begin(), header + 1);

  while (sheet.header.back().empty()) sheet.header.pop_back();
  for (std::size_t index = 0; index < sheet.rows.size(); ++index) {
    Row& row = sheet.rows[index];
    const std::ptrdiff_t filled = filled_cells(row);
    row.resize(sheet.header.size());
    if (filled_cells(row) < filled)
      sheet.refuse(
          index, "this row is wider than the header. Put quotes round a cell that holds a comma.");
  }
  return sheet;
}

std::optional<std::size_t> Sheet::column(const std::vector<std::string>& names) const {
  for (const std::string& name : names) {
    const auto found = std::ranges::find(header, name, plain_text);
    if (found != header.end()) return found - header.begin();
  }
  return std::nullopt;
}

std::string Sheet::cell(std::size_t row, const std::vector<std::string>& names) const {
  const std::optional<std::size_t> found = column(names);
  return found ? rows[row][*found] : "";
}

void Sheet::refuse(std::size_t row, const std::string& reason) const {
  throw UsageError(fmt::format("{}:{}: {}", display_path(file), lines.at(row), printable(reason)));
}

std::string csv_line(const Row& cells) {
  Row written = cells;
  for (std::string& cell : written) {
    if (cell.find_first_of(",;\"\n") != std::string::npos)
      cell = '"' + replaced(cell, "\"", "\"\"") + '"';
  }
  return join(written, ",") + "\r\n";
}

std::string text_cell(const std::string& text) {
  const auto first = static_cast<unsigned char>(text[0]);
  const bool is_safe = text.empty() || std::isalpha(first) != 0 ||
                       (first >= 0x80 && first != 0xEF);  // EF starts a wide "=".
  return fmt::format("\"{}{}\"", is_safe ? "" : "'", replaced(text, "\"", "\"\""));
}

std::optional<double> parse_amount(const std::string& text) {
  const std::string digits = replaced(text, ",", ".");
  double amount = -1;
  const char* const end = digits.data() + digits.size();
  const bool is_number = std::from_chars(digits.data(), end, amount).ptr == end;
  return is_number && amount >= 0 && amount < 1e9 ? std::optional(amount) : std::nullopt;
}

std::string amount_text(double amount) { return fmt::format("{}", std::round(amount * 100) / 100); }

}  // namespace warpbook
