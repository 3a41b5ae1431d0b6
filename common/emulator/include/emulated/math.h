/// @file
/// The math functions that CUDA adds to the C library's. The fast approximations are exact here.
#pragma once

#include <math.h>

// Newer C libraries have these too, so they are declared as those do.
extern "C" {
float rsqrtf(float x) noexcept;
double rsqrt(double x) noexcept;
float sinpif(float x) noexcept;
double sinpi(double x) noexcept;
float cospif(float x) noexcept;
double cospi(double x) noexcept;
}
inline float rsqrt(float x) { return rsqrtf(x); }

// glibc declares these names for its own use, so they can only be macros.
#define __expf expf
#define __exp10f exp10f
#define __logf logf
#define __log2f log2f
#define __log10f log10f
#define __powf powf
#define __sinf sinf
#define __cosf cosf
#define __tanf tanf
#define __sincosf sincosf

inline float fdividef(float x, float y) { return x / y; }
inline float __fdividef(float x, float y) { return x / y; }
inline float __saturatef(float x) { return fminf(fmaxf(x, 0.0F), 1.0F); }
inline float __fadd_rn(float x, float y) { return x + y; }
inline float __fsub_rn(float x, float y) { return x - y; }
inline float __fmul_rn(float x, float y) { return x * y; }
inline float __fdiv_rn(float x, float y) { return x / y; }
inline float __fmaf_rn(float x, float y, float z) { return fmaf(x, y, z); }
inline float __frcp_rn(float x) { return 1 / x; }
inline float __fsqrt_rn(float x) { return sqrtf(x); }
inline float __frsqrt_rn(float x) { return rsqrtf(x); }
inline double __dadd_rn(double x, double y) { return x + y; }
inline double __dsub_rn(double x, double y) { return x - y; }
inline double __dmul_rn(double x, double y) { return x * y; }
inline double __ddiv_rn(double x, double y) { return x / y; }
inline double __fma_rn(double x, double y, double z) { return fma(x, y, z); }
inline double __drcp_rn(double x) { return 1 / x; }
inline double __dsqrt_rn(double x) { return sqrt(x); }

// These are overloads, not templates, so that they win over std::min under `using namespace std`.
#define WARPBOOK_MIN_MAX(Result, Left, Right)                                  \
  inline Result min(Left x, Right y) { return (Result)x < (Result)y ? x : y; } \
  inline Result max(Left x, Right y) { return (Result)x > (Result)y ? x : y; }
#define WARPBOOK_INTEGER_MIN_MAX(T)                    \
  WARPBOOK_MIN_MAX(T, T, T)                            \
  WARPBOOK_MIN_MAX(unsigned T, unsigned T, unsigned T) \
  WARPBOOK_MIN_MAX(unsigned T, T, unsigned T)          \
  WARPBOOK_MIN_MAX(unsigned T, unsigned T, T)
WARPBOOK_INTEGER_MIN_MAX(int)
WARPBOOK_INTEGER_MIN_MAX(long)
WARPBOOK_INTEGER_MIN_MAX(long long)
#undef WARPBOOK_INTEGER_MIN_MAX
#undef WARPBOOK_MIN_MAX

inline float min(float x, float y) { return fminf(x, y); }
inline float max(float x, float y) { return fmaxf(x, y); }
inline double min(double x, double y) { return fmin(x, y); }
inline double max(double x, double y) { return fmax(x, y); }
inline double min(float x, double y) { return fmin(double{x}, y); }
inline double max(float x, double y) { return fmax(double{x}, y); }
inline double min(double x, float y) { return fmin(x, double{y}); }
inline double max(double x, float y) { return fmax(x, double{y}); }
inline unsigned umin(unsigned x, unsigned y) { return min(x, y); }
inline unsigned umax(unsigned x, unsigned y) { return max(x, y); }
