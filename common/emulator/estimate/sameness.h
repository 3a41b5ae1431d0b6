/// @file
/// What ptxas can know of an operation's inputs, which decides some of its optimisations.
#pragma once

#include <algorithm>

#include "common/emulator/machine/code.h"

namespace warpbook::emulator {

/// Each is true of fewer values than the next.
enum class Sameness : std::uint8_t { constant, for_launch, for_warp, none };

/// Reads the code from top to bottom, so it overlooks what a loop's later turns bring back.
class Values {
 public:
  explicit Values(const Code& code) : code_(code), rows_(code.rows, Sameness::none) {
    rows_[Op::always] = Sameness::constant;
    constexpr std::array by_kind{Sameness::constant, Sameness::for_launch, Sameness::none,
                                 Sameness::for_launch};
    for (const FixedRow& fixed : code.fixed_rows)
      rows_[fixed.row] = by_kind.at(static_cast<std::size_t>(fixed.kind));
  }

  [[nodiscard]] Sameness of(RowId row) const { return rows_[row]; }

  [[nodiscard]] Sameness of_inputs(const Op& op) const {
    Sameness all = of(op.guard);
    for (const RowId row : op.in) all = std::max(all, of(row));
    return all;
  }

  [[nodiscard]] bool is_one(RowId row) const {
    return std::any_of(
        code_.fixed_rows.begin(), code_.fixed_rows.end(), [&](const FixedRow& fixed) {
          return fixed.row == row && fixed.kind == FixedRow::Kind::constant && fixed.word == 1;
        });
  }

  /// Goes on to the next operation.
  void pass(const Op& op) {
    Sameness result = of_inputs(op);
    if (op.role == Role::load) result = std::max(result, Sameness::for_warp);
    if (!op.is_pure() && op.role != Role::load) result = Sameness::none;
    for (const RowId row : op.out) rows_[row] = result;
  }

  /// Whatever the operations from `first` to `last` write may differ from turn to turn.
  void enter_loop(std::uint32_t first, std::uint32_t last) {
    for (std::uint32_t place = first; place <= last; ++place) {
      for (const RowId row : code_.ops[place].out)
        rows_[row] = std::max(rows_[row], Sameness::for_warp);
    }
  }

 private:
  const Code& code_;
  std::vector<Sameness> rows_;
};

}  // namespace warpbook::emulator
