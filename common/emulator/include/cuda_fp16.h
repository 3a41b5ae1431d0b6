/// @file
/// Stands in for the everyday part of CUDA's half precision. Arithmetic is done in double, and
/// rounded once.
#pragma once
#pragma GCC system_header

#include "emulated/narrow_float.h"

struct __half : warpbook::emulator::NarrowFloat<10> {
  using NarrowFloat::NarrowFloat;
};
struct alignas(4) __half2 {
  __half x, y;
};
using half = __half;
using half2 = __half2;

inline __half __float2half(float value) { return value; }
inline __half __float2half_rn(float value) { return value; }
inline float __half2float(__half value) { return value; }
inline __half __ushort_as_half(unsigned short bits) { return __builtin_bit_cast(__half, bits); }
inline unsigned short __half_as_ushort(__half value) { return value.bits; }
inline __half2 __floats2half2_rn(float low, float high) { return {low, high}; }
inline __half2 __float2half2_rn(float value) { return {value, value}; }
inline float __low2float(__half2 pair) { return pair.x; }
inline float __high2float(__half2 pair) { return pair.y; }

inline __half __hfma(__half a, __half b, __half c) { return double{a} * double{b} + double{c}; }
inline __half __hadd(__half a, __half b) { return double{a} + double{b}; }
inline __half __hmul(__half a, __half b) { return double{a} * double{b}; }
inline __half2 __hfma2(__half2 a, __half2 b, __half2 c) {
  return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)};
}
inline __half2 __hadd2(__half2 a, __half2 b) { return {__hadd(a.x, b.x), __hadd(a.y, b.y)}; }
inline __half2 __hmul2(__half2 a, __half2 b) { return {__hmul(a.x, b.x), __hmul(a.y, b.y)}; }
