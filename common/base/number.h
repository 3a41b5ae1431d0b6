/// @file
/// The formats that a matrix's elements can have.
#pragma once

#include <cstddef>
#include <cstdint>

namespace warpbook {

enum class Number : std::uint8_t { float32, float64, float16, bfloat16, int32 };

constexpr std::size_t bytes_of(Number number) {
  if (number == Number::float64) return 8;
  return number == Number::float16 || number == Number::bfloat16 ? 2 : 4;
}

/// The bits that fill an output before a kernel runs. In floating-point formats they are a
/// signalling NaN: arithmetic on one changes its bits, so a cell that was added to differs from one
/// that was never written.
constexpr std::uint64_t poison_bits(Number number) {
  switch (number) {
    case Number::float64: return 0x7FF5A5A5A5A5A5A5;
    case Number::float16: return 0x7DA5;
    case Number::bfloat16: return 0x7FA5;
    default: return 0x7FA5A5A5;
  }
}

/// The value of an element's bits.
double decode(Number number, std::uint64_t bits);

/// The bits of the nearest element, ties to even.
std::uint64_t encode(Number number, double value);

}  // namespace warpbook
