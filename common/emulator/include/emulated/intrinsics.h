/// @file
/// CUDA's intrinsics for bits, conversions, cache hints and clocks.
#pragma once

#include <math.h>

#include <type_traits>

inline int __popc(unsigned x) { return __builtin_popcount(x); }
inline int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
inline int __clz(int x) { return x == 0 ? 32 : __builtin_clz(x); }
inline int __clzll(long long x) { return x == 0 ? 64 : __builtin_clzll(x); }
inline int __ffs(int x) { return __builtin_ffs(x); }
inline int __ffsll(long long x) { return __builtin_ffsll(x); }
inline int __mul24(int x, int y) { return (x << 8 >> 8) * (y << 8 >> 8); }
inline unsigned __umul24(unsigned x, unsigned y) { return (x & 0xFFFFFF) * (y & 0xFFFFFF); }
inline int __mulhi(int x, int y) { return static_cast<int>(1LL * x * y >> 32); }
inline unsigned __umulhi(unsigned x, unsigned y) { return 1ULL * x * y >> 32; }
unsigned __brev(unsigned x);

inline int __float_as_int(float x) { return __builtin_bit_cast(int, x); }
inline unsigned __float_as_uint(float x) { return __builtin_bit_cast(unsigned, x); }
inline float __int_as_float(int x) { return __builtin_bit_cast(float, x); }
inline float __uint_as_float(unsigned x) { return __builtin_bit_cast(float, x); }
inline long long __double_as_longlong(double x) { return __builtin_bit_cast(long long, x); }
inline double __longlong_as_double(long long x) { return __builtin_bit_cast(double, x); }
inline int __float2int_rn(float x) { return static_cast<int>(nearbyintf(x)); }
inline int __float2int_rz(float x) { return static_cast<int>(x); }
inline int __float2int_rd(float x) { return static_cast<int>(floorf(x)); }
inline int __float2int_ru(float x) { return static_cast<int>(ceilf(x)); }
inline float __int2float_rn(int x) { return static_cast<float>(x); }
inline float __uint2float_rn(unsigned x) { return static_cast<float>(x); }
inline float __double2float_rn(double x) { return static_cast<float>(x); }

// With no cache, a hinted access is a plain one.
#define WARPBOOK_HINTED_LOAD(name) \
  template <class T>               \
  T name(const T* address) {       \
    return *address;               \
  }
#define WARPBOOK_HINTED_STORE(name)                      \
  template <class T>                                     \
  void name(T* address, std::type_identity_t<T> value) { \
    *address = value;                                    \
  }
WARPBOOK_HINTED_LOAD(__ldg)
WARPBOOK_HINTED_LOAD(__ldca)
WARPBOOK_HINTED_LOAD(__ldcg)
WARPBOOK_HINTED_LOAD(__ldcs)
WARPBOOK_HINTED_STORE(__stcg)
WARPBOOK_HINTED_STORE(__stcs)
WARPBOOK_HINTED_STORE(__stwt)
#undef WARPBOOK_HINTED_LOAD
#undef WARPBOOK_HINTED_STORE

/// Nanoseconds on the host: good for ordering and waiting, but no measure of a GPU.
long long clock64();
inline void __nanosleep(unsigned /*nanoseconds*/) {}
[[noreturn]] inline void __trap() { __builtin_trap(); }
