/// @file
/// CUDA's atomic functions, for the types that CUDA has them for.
#pragma once

// The first argument of these macros is a type.
// NOLINTBEGIN(bugprone-macro-parentheses)

/// Applies `X(type, name, new value)` to each one. The new value is in terms of `old` and `value`.
#define WARPBOOK_FOR_EACH_ATOMIC(X)                                   \
  WARPBOOK_INTEGER_ATOMICS(X, int)                                    \
  WARPBOOK_INTEGER_ATOMICS(X, unsigned)                               \
  WARPBOOK_INTEGER_ATOMICS(X, unsigned long long)                     \
  X(int, atomicSub, old - value)                                      \
  X(unsigned, atomicSub, old - value)                                 \
  X(unsigned, atomicInc, (old >= value ? 0 : old + 1))                \
  X(unsigned, atomicDec, (old == 0 || old > value ? value : old - 1)) \
  X(long long, atomicMin, (value < old ? value : old))                \
  X(long long, atomicMax, (value > old ? value : old))                \
  X(float, atomicAdd, old + value)                                    \
  X(float, atomicExch, value)                                         \
  X(double, atomicAdd, old + value)

#define WARPBOOK_INTEGER_ATOMICS(X, T)         \
  X(T, atomicAdd, old + value)                 \
  X(T, atomicExch, value)                      \
  X(T, atomicMin, (value < old ? value : old)) \
  X(T, atomicMax, (value > old ? value : old)) \
  X(T, atomicAnd, (old & value))               \
  X(T, atomicOr, (old | value))                \
  X(T, atomicXor, (old ^ value))

#define WARPBOOK_DECLARE_ATOMIC(T, name, update)                              \
  T name(T* address, T value);                                                \
  inline T name##_block(T* address, T value) { return name(address, value); } \
  inline T name##_system(T* address, T value) { return name(address, value); }

// NOLINTEND(bugprone-macro-parentheses)

WARPBOOK_FOR_EACH_ATOMIC(WARPBOOK_DECLARE_ATOMIC)
#undef WARPBOOK_DECLARE_ATOMIC

int atomicCAS(int* address, int expected, int value);
unsigned atomicCAS(unsigned* address, unsigned expected, unsigned value);
unsigned short atomicCAS(unsigned short* address, unsigned short expected, unsigned short value);
unsigned long long atomicCAS(unsigned long long* address, unsigned long long expected,
                             unsigned long long value);

void __threadfence();
inline void __threadfence_block() { __threadfence(); }
inline void __threadfence_system() { __threadfence(); }
