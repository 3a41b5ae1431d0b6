/// @file
/// Tables, for the terminal and as Markdown.
#pragma once

#include <string>
#include <vector>

namespace warpbook {

using Row = std::vector<std::string>;

/// A column with nothing in it is left out, and a column of numbers is aligned on the right.
struct Table {
  Row header;
  std::vector<Row> rows{};

  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::string markdown() const;
};

/// `fixed(0.9786, 2)` is "0.98".
std::string fixed(double value, int decimals);

/// `percent(0.82166, 2)` is "82.17%".
std::string percent(double share, int decimals = 0);

/// "3.2e-07".
std::string scientific(double value);

/// Three or four digits and a unit: "182 us", "1.45 ms".
std::string duration(double seconds);

}  // namespace warpbook
