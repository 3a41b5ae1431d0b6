/// @file
/// The one way to make a table: some rows of any type, and the columns that are worked out from
/// each.
#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <type_traits>
#include <vector>

#include "common/chapter/lab.h"

namespace warpbook {

/// Where a column's figures come from. The caption says so, and no table can forget it.
enum class Origin { given, measured, counted, estimated };

template <class Item>
struct Column {
  std::string header;
  std::function<std::string(const Item&)> cell;
  Origin origin = Origin::given;
  std::string legend{};  ///< A sentence for the caption.

  [[nodiscard]] Column called(const std::string& other) const {
    Column renamed = *this;
    renamed.header = other;
    return renamed;
  }
};

template <class Item>
using Columns = std::vector<Column<std::type_identity_t<Item>>>;

/// A table's caption, as it is gathered from its rows and columns.
class Caption {
 public:
  std::string clocks;      ///< A sentence on the GPU's clock.
  std::string counted_at;  ///< The shape at which the emulator counted.

  /// A column that has something in it.
  void add(const std::string& header, Origin origin, const std::string& legend);

  [[nodiscard]] std::string text(const Lab& lab, const std::string& subject) const;

 private:
  bool is_measured_ = false;
  std::vector<std::string> counted_;
  std::vector<std::string> legends_;
};

/// A type of row that has something to tell the caption overloads this.
template <class Item>
void add_to_caption(const std::vector<Item>& /*rows*/, Caption& /*caption*/) {}

/// So does one that has estimates. They follow the columns of a table of times.
template <class Item>
std::vector<Column<Item>> estimated_columns(const std::vector<Item>& /*rows*/) {
  return {};
}

/// Shows a table under a name, by which a lesson can include it. The caption starts with `subject`.
template <class Item>
void show_table(const Lab& lab, const std::string& name, const std::vector<Item>& rows,
                const Columns<Item>& columns, const std::string& subject = "") {
  Table table{{}, std::vector<Row>(rows.size())};
  Caption caption;
  add_to_caption(rows, caption);
  Columns<Item> all = columns;
  const auto is_measured = [](const Column<Item>& column) {
    return column.origin == Origin::measured;
  };
  if (std::any_of(columns.begin(), columns.end(), is_measured)) {
    for (const Column<Item>& column : estimated_columns(rows)) all.push_back(column);
  }
  for (const Column<Item>& column : all) {
    table.header.push_back(column.header);
    bool is_used = false;
    for (std::size_t row = 0; row < rows.size(); ++row)
      is_used |= !table.rows[row].emplace_back(column.cell(rows[row])).empty();
    if (is_used) caption.add(column.header, column.origin, column.legend);
  }
  lab.page().table(name, table, caption.text(lab, subject));
}

/// For rows that are text already, as `Lab::observe` keeps them: a column for each field.
Columns<Row> fields(const std::vector<std::string>& headers, Origin origin);

}  // namespace warpbook
