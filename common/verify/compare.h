/// @file
/// An output against the expected one.
#pragma once

#include <optional>

#include "common/verify/problem.h"

namespace warpbook {

enum class CellState : std::uint8_t { right, wrong, never_written };

/// False if either is NaN.
bool is_close(double actual, double expected, Tolerance tolerance);

CellState state_of(const Matrix& output, const Case& posed, std::size_t index);

struct Comparison {
  std::size_t wrong = 0;  ///< NaNs included.
  std::size_t never_written = 0;
  std::size_t not_numbers = 0;  ///< Written, but NaN or infinite.
  std::optional<std::size_t> first_bad{};
  double worst_error = 0;     ///< Among finite cells.
  double relative_error = 0;  ///< The norm of their errors, over the norm of their expected values.

  [[nodiscard]] bool all_right() const { return !first_bad; }
};

Comparison compare(const Matrix& output, const Case& posed);

}  // namespace warpbook
