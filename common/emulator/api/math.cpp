// The device functions that are too long to stand in a header.
#include "common/emulator/include/emulated/math.h"

#include <chrono>
#include <numbers>

#include "common/base/number.h"
#include "common/emulator/include/emulated/intrinsics.h"
#include "common/emulator/include/emulated/narrow_float.h"

double rsqrt(double x) noexcept { return 1 / sqrt(x); }
float rsqrtf(float x) noexcept { return static_cast<float>(rsqrt(double{x})); }

double sinpi(double x) noexcept {
  // Reducing the argument first keeps whole numbers exact.
  const double whole = nearbyint(x);
  const double sine = sin(std::numbers::pi * (x - whole));
  return fmod(whole, 2) == 0 ? sine : -sine;
}
double cospi(double x) noexcept { return sinpi(remainder(x, 2) + 0.5); }
float sinpif(float x) noexcept { return static_cast<float>(sinpi(double{x})); }
float cospif(float x) noexcept { return static_cast<float>(cospi(double{x})); }

unsigned __brev(unsigned x) {
  unsigned reversed = 0;
  for (int bit = 0; bit < 32; ++bit) reversed = reversed << 1 | (x >> bit & 1);
  return reversed;
}

long long clock64() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

namespace warpbook::emulator {

unsigned short narrow_bits(double value, int fraction_bits) {
  return encode(fraction_bits == 10 ? Number::float16 : Number::bfloat16, value);
}

float narrow_value(unsigned short bits, int fraction_bits) {
  return static_cast<float>(decode(fraction_bits == 10 ? Number::float16 : Number::bfloat16, bits));
}

}  // namespace warpbook::emulator
