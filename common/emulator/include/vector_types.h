/// @file
/// Stands in for CUDA's vector types, with the same sizes and alignments.
#pragma once
#pragma GCC system_header

// The first argument is a type, and the second is pasted into names.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define WARPBOOK_VECTORS(T, name)                                    \
  struct name##1 {                                                   \
    T x;                                                             \
  };                                                                 \
  struct alignas(2 * sizeof(T)) name##2 {                            \
    T x, y;                                                          \
  };                                                                 \
  struct name##3 {                                                   \
    T x, y, z;                                                       \
  };                                                                 \
  struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 {       \
    T x, y, z, w;                                                    \
  };                                                                 \
  inline name##1 make_##name##1(T x) { return {x}; }                 \
  inline name##2 make_##name##2(T x, T y) { return {x, y}; }         \
  inline name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; } \
  inline name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
// NOLINTEND(bugprone-macro-parentheses)

WARPBOOK_VECTORS(signed char, char)
WARPBOOK_VECTORS(unsigned char, uchar)
WARPBOOK_VECTORS(short, short)
WARPBOOK_VECTORS(unsigned short, ushort)
WARPBOOK_VECTORS(int, int)
WARPBOOK_VECTORS(unsigned, uint)
WARPBOOK_VECTORS(long, long)
WARPBOOK_VECTORS(unsigned long, ulong)
WARPBOOK_VECTORS(long long, longlong)
WARPBOOK_VECTORS(unsigned long long, ulonglong)
WARPBOOK_VECTORS(float, float)
WARPBOOK_VECTORS(double, double)
#undef WARPBOOK_VECTORS

struct dim3 {
  unsigned x, y, z;

  constexpr dim3(unsigned across = 1, unsigned down = 1, unsigned deep = 1)
      : x(across), y(down), z(deep) {}
  constexpr dim3(uint3 extents) : x(extents.x), y(extents.y), z(extents.z) {}
  constexpr operator uint3() const { return {x, y, z}; }
};
