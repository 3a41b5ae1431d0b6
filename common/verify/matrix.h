/// @file
/// A row-major matrix on the host.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "common/base/number.h"

namespace warpbook {

/// One pointer argument of a problem. A vector is a matrix of one row.
struct Layout {
  std::string name;
  std::size_t rows = 1;
  std::size_t cols = 1;
  Number number = Number::float32;
  /// Messages then call its rows columns, since it stands for a column-major matrix.
  bool holds_columns = false;

  Layout(std::string called, std::int64_t height, std::int64_t width,
         Number format = Number::float32)
      : name(std::move(called)), rows(height), cols(width), number(format) {}

  static Layout column_major(std::string called, std::int64_t height, std::int64_t width) {
    Layout layout(std::move(called), width, height);
    layout.holds_columns = true;
    return layout;
  }

  [[nodiscard]] std::size_t size() const { return rows * cols; }
  [[nodiscard]] std::size_t bytes() const { return size() * bytes_of(number); }
};

class Matrix : public Layout {
 public:
  /// All zero.
  explicit Matrix(const Layout& layout) : Layout(layout), storage_(layout.bytes()) {}

  /// Values between -1 and 1, the same for the same seed. Among the first 2^24, no two are equal
  /// in a 32- or 64-bit format, so that a wrong index cannot fetch the right value.
  static Matrix random(const Layout& layout, std::uint64_t seed);

  [[nodiscard]] std::uint64_t bits(std::size_t index) const;
  void set_bits(std::size_t index, std::uint64_t bits);

  [[nodiscard]] double at(std::size_t index) const { return decode(number, bits(index)); }
  [[nodiscard]] double at(std::size_t row, std::size_t col) const { return at(row * cols + col); }
  void set(std::size_t index, double value) { set_bits(index, encode(number, value)); }
  void set(std::size_t row, std::size_t col, double value) { set(row * cols + col, value); }

  /// The same values, rounded to another format.
  [[nodiscard]] Matrix converted(Number format) const;

  template <class T = std::byte>
  [[nodiscard]] T* data() {
    return reinterpret_cast<T*>(storage_.data());
  }
  template <class T = std::byte>
  [[nodiscard]] const T* data() const {
    return reinterpret_cast<const T*>(storage_.data());
  }

 private:
  std::vector<std::byte> storage_;
};

/// A matrix whose cell at (row, col) is `formula(row, col)`.
template <class Formula>
Matrix tabulate(const Layout& layout, Formula formula) {
  Matrix matrix(layout);
  for (std::size_t row = 0; row < layout.rows; ++row) {
    for (std::size_t col = 0; col < layout.cols; ++col) matrix.set(row, col, formula(row, col));
  }
  return matrix;
}

}  // namespace warpbook
