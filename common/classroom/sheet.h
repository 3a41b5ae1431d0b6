/// @file
/// CSV files, as course systems and spreadsheets save them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/base/error.h"
#include "common/base/files.h"
#include "common/draw/table.h"

namespace warpbook {

struct Sheet {
  /// Its cells may be parted by commas, semicolons or tabs. The header is the row that has most of
  /// these names, as plain_text gives them, or else the first that fills three cells. Throws
  /// UsageError unless it is UTF-8.
  static Sheet read(const fs::path& file, const std::vector<std::string>& names);

  fs::path file;
  Row header{};
  std::vector<Row> rows{};   ///< Each as wide as the header, and trimmed. None is empty.
  std::vector<int> lines{};  ///< Where each starts.

  /// The first of these names that heads a column.
  [[nodiscard]] std::optional<std::size_t> column(const std::vector<std::string>& names) const;
  /// Empty if there is no such column.
  [[nodiscard]] std::string cell(std::size_t row, const std::vector<std::string>& names) const;

  [[noreturn]] void refuse(std::size_t row, const std::string& reason) const;
};

/// With commas and CRLF, and quotes where they are needed.
std::string csv_line(const Row& cells);

/// Without it, Excel misreads accents.
inline constexpr const char* byte_order_mark = "\xEF\xBB\xBF";

/// A quoted cell that no spreadsheet takes for a formula, a number or a date.
std::string text_cell(const std::string& text);

/// "7.5" or "7,5". Nothing if it is no number, or is below 0.
std::optional<double> parse_amount(const std::string& text);

/// With at most two decimals: "7", "7.25".
std::string amount_text(double amount);

}  // namespace warpbook
