/// @file
/// What the 16-bit floating-point types have in common.
#pragma once

namespace warpbook::emulator {

unsigned short narrow_bits(double value, int fraction_bits);
float narrow_value(unsigned short bits, int fraction_bits);

/// Arithmetic on these goes through float.
template <int FractionBits>
struct NarrowFloat {
  static constexpr int fraction_bits = FractionBits;
  unsigned short bits;

  NarrowFloat() = default;
  NarrowFloat(double value) : bits(narrow_bits(value, FractionBits)) {}
  operator float() const { return narrow_value(bits, FractionBits); }
};

}  // namespace warpbook::emulator
