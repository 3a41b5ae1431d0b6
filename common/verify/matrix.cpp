#include "common/verify/matrix.h"

#include <random>

namespace warpbook {
namespace {

constexpr int float_digits = 24;
constexpr std::uint64_t distinct_values = std::uint64_t{1} << float_digits;

/// Shuffles the numbers below 2^24. Each step can be undone, so no two give the same result.
std::uint64_t shuffled(std::uint64_t number, std::uint64_t key) {
  for (const std::uint64_t odd : {0x9E3779, 0x85EBCB, 0xC2B2AF}) {
    number = (number + key) * odd % distinct_values;
    number ^= number >> float_digits / 2;
    key >>= 20;
  }
  return number;
}

}  // namespace

Matrix Matrix::random(const Layout& layout, std::uint64_t seed) {
  Matrix matrix(layout);
  std::mt19937_64 generator(seed);
  const double scale = layout.number == Number::int32 ? distinct_values : 1;
  std::uint64_t key = 0;
  for (std::size_t index = 0; index < matrix.size(); ++index) {
    if (index % distinct_values == 0) key = generator();
    const auto odd = static_cast<double>(2 * shuffled(index, key) + 1);
    double value = odd / distinct_values - 1;
    // A double gets digits that a float cannot hold, or float arithmetic would pass for double.
    if (layout.number == Number::float64) value += static_cast<double>(generator() >> 35) * 0x1p-53;
    matrix.set(index, value * scale);
  }
  return matrix;
}

std::uint64_t Matrix::bits(std::size_t index) const {
  switch (bytes_of(number)) {
    case 2: return data<std::uint16_t>()[index];
    case 4: return data<std::uint32_t>()[index];
    default: return data<std::uint64_t>()[index];
  }
}

void Matrix::set_bits(std::size_t index, std::uint64_t bits) {
  switch (bytes_of(number)) {
    case 2: data<std::uint16_t>()[index] = bits; break;
    case 4: data<std::uint32_t>()[index] = bits; break;
    default: data<std::uint64_t>()[index] = bits;
  }
}

Matrix Matrix::converted(Number format) const {
  Layout layout = *this;
  layout.number = format;
  return tabulate(layout, [&](std::size_t row, std::size_t col) { return at(row, col); });
}

}  // namespace warpbook
