#include "common/verify/compare.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace warpbook {

bool is_close(double actual, double expected, Tolerance tolerance) {
  // Asked this way round, since every comparison with NaN is false.
  return std::abs(actual - expected) <=
         tolerance.absolute + tolerance.relative * std::abs(expected);
}

CellState state_of(const Matrix& output, const Case& posed, std::size_t index) {
  if (is_close(output.at(index), posed.expected.at(index), posed.tolerance))
    return CellState::right;
  return output.bits(index) == poison_bits(output.number) ? CellState::never_written
                                                          : CellState::wrong;
}

Comparison compare(const Matrix& output, const Case& posed) {
  Comparison result;
  if (output.number == posed.expected.number &&
      std::memcmp(output.data(), posed.expected.data(), output.bytes()) == 0) {
    return result;
  }
  double error_squares = 0;
  double expected_squares = 0;
  for (std::size_t index = 0; index < output.size(); ++index) {
    const double expected = posed.expected.at(index);
    const double actual = output.at(index);
    const bool finite = std::isfinite(actual);
    if (!is_close(actual, expected, posed.tolerance)) {
      if (!result.first_bad) result.first_bad = index;
      if (state_of(output, posed, index) == CellState::never_written) {
        ++result.never_written;
        continue;
      }
      ++result.wrong;
      if (!finite) ++result.not_numbers;
    }
    if (!finite) continue;
    result.worst_error = std::max(result.worst_error, std::abs(actual - expected));
    error_squares += (actual - expected) * (actual - expected);
    expected_squares += expected * expected;
  }
  if (expected_squares > 0) result.relative_error = std::sqrt(error_squares / expected_squares);
  return result;
}

}  // namespace warpbook
