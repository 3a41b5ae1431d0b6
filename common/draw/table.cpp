#include "common/draw/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "common/base/text.h"
#include "common/draw/terminal.h"

namespace warpbook {
namespace {

struct Column {
  Row cells;  ///< The heading first.
  std::size_t width = 0;
  bool is_numeric = true;

  [[nodiscard]] std::string padded(std::size_t row) const {
    return is_numeric ? fmt::format("{:>{}}", cells[row], width)
                      : fmt::format("{:<{}}", cells[row], width);
  }
};

bool looks_numeric(const std::string& cell) {
  const std::size_t first = cell.find_first_not_of("+-");
  return first == std::string::npos ||
         (std::isdigit(static_cast<unsigned char>(cell[first])) != 0 &&
          std::count(cell.begin(), cell.end(), ' ') < 2);
}

std::vector<Column> columns_of(const Table& table) {
  std::vector<Column> columns;
  for (std::size_t index = 0; index < table.header.size(); ++index) {
    Column column{{table.header[index]}};
    bool is_used = false;
    for (const Row& row : table.rows) {
      const std::string& cell = column.cells.emplace_back(index < row.size() ? row[index] : "");
      is_used |= !cell.empty();
      column.is_numeric &= looks_numeric(cell);
    }
    for (const std::string& cell : column.cells) column.width = std::max(column.width, cell.size());
    if (is_used) columns.push_back(std::move(column));
  }
  return columns;
}

/// One line of the table, from what `cell` makes of each column.
template <class Cell>
std::string line_of(const std::vector<Column>& columns, const char* separator, Cell cell) {
  Row cells;
  for (const Column& column : columns) cells.push_back(cell(column));
  std::string line = join(cells, separator);
  return line.erase(line.find_last_not_of(' ') + 1);
}

}  // namespace

std::string Table::text() const {
  const std::vector<Column> columns = columns_of(*this);
  std::string text;
  for (std::size_t row = 0; row <= rows.size(); ++row) {
    const std::string line =
        line_of(columns, "  ", [&](auto& column) { return column.padded(row); });
    text += fmt::format("  {}\n", row == 0 ? styled(line, Style::bold) : line);
    if (row > 0) continue;
    text += fmt::format("  {}\n", line_of(columns, "  ", [](auto& column) {
                          return std::string(column.width, '-');
                        }));
  }
  return text;
}

std::string Table::markdown() const {
  const std::vector<Column> columns = columns_of(*this);
  std::string text;
  for (std::size_t row = 0; row <= rows.size(); ++row) {
    text += fmt::format("| {} |\n", line_of(columns, " | ", [&](auto& column) {
                          return join(split(column.cells[row], '<'), "\\<");
                        }));
    if (row > 0) continue;
    text += fmt::format("|{}|\n", line_of(columns, "|", [](auto& column) {
                          return column.is_numeric ? "--:" : "---";
                        }));
  }
  return text;
}

std::string fixed(double value, int decimals) { return fmt::format("{:.{}f}", value, decimals); }

std::string percent(double share, int decimals) { return fixed(100 * share, decimals) + "%"; }

std::string scientific(double value) { return fmt::format("{:.1e}", value); }

std::string duration(double seconds) {
  const char* unit = "s";
  for (const char* smaller : {"ms", "us"}) {
    if (seconds >= 1) break;
    seconds *= 1000;
    unit = smaller;
  }
  return fmt::format("{} {}", fixed(seconds, seconds < 10 ? 2 : 1), unit);
}

}  // namespace warpbook
