/// @file
/// Stands in for the everyday part of CUDA's bfloat16: the types and their conversions.
#pragma once
#pragma GCC system_header

#include "emulated/narrow_float.h"

struct __nv_bfloat16 : warpbook::emulator::NarrowFloat<7> {
  using NarrowFloat::NarrowFloat;
};
struct alignas(4) __nv_bfloat162 {
  __nv_bfloat16 x, y;
};
using nv_bfloat16 = __nv_bfloat16;
using nv_bfloat162 = __nv_bfloat162;

inline __nv_bfloat16 __float2bfloat16(float value) { return value; }
inline __nv_bfloat16 __float2bfloat16_rn(float value) { return value; }
inline float __bfloat162float(__nv_bfloat16 value) { return value; }
inline __nv_bfloat162 __floats2bfloat162_rn(float low, float high) { return {low, high}; }
inline float __low2float(__nv_bfloat162 pair) { return pair.x; }
inline float __high2float(__nv_bfloat162 pair) { return pair.y; }
