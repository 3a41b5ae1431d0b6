/// @file
/// Barriers, and the functions that the lanes of a warp call together.
#pragma once

#include "services.h"

inline void __syncthreads() { warpbook::emulator::block_barrier(true); }
inline int __syncthreads_count(int predicate) {
  return warpbook::emulator::block_barrier(predicate != 0).in_favour;
}
inline int __syncthreads_or(int predicate) { return __syncthreads_count(predicate) > 0 ? 1 : 0; }
inline int __syncthreads_and(int predicate) {
  const auto votes = warpbook::emulator::block_barrier(predicate != 0);
  return votes.in_favour == votes.present ? 1 : 0;
}

unsigned __activemask();
unsigned __ballot_sync(unsigned mask, int predicate);
inline void __syncwarp(unsigned mask = 0xFFFFFFFF) { __ballot_sync(mask, 0); }
inline int __any_sync(unsigned mask, int predicate) {
  return __ballot_sync(mask, predicate) != 0 ? 1 : 0;
}
inline int __all_sync(unsigned mask, int predicate) {
  return __ballot_sync(mask, predicate == 0 ? 1 : 0) == 0 ? 1 : 0;
}

namespace warpbook::emulator {

template <class T>
union Bits {
  static_assert(sizeof(T) <= sizeof(std::uint64_t), "a lane can pass 8 bytes at most");
  std::uint64_t bits;
  T value;
};

template <class T>
std::uint64_t bits_of(T value) {
  Bits<T> both{0};
  both.value = value;
  return both.bits;
}

template <class T>
T shuffled(Shuffle kind, unsigned mask, T value, int operand, int width) {
  return Bits<T>{shuffle(kind, mask, bits_of(value), operand, width, std::is_integral_v<T>)}.value;
}

}  // namespace warpbook::emulator

#define WARPBOOK_SHUFFLE(name, kind)                                                             \
  template <class T>                                                                             \
  T name(unsigned mask, T value, int operand, int width = 32) {                                  \
    return warpbook::emulator::shuffled(warpbook::emulator::Shuffle::kind, mask, value, operand, \
                                        width);                                                  \
  }
WARPBOOK_SHUFFLE(__shfl_sync, from_lane)
WARPBOOK_SHUFFLE(__shfl_up_sync, up)
WARPBOOK_SHUFFLE(__shfl_down_sync, down)
WARPBOOK_SHUFFLE(__shfl_xor_sync, butterfly)
#undef WARPBOOK_SHUFFLE

template <class T>
unsigned __match_any_sync(unsigned mask, T value) {
  return warpbook::emulator::lanes_matching(mask, warpbook::emulator::bits_of(value));
}

#define WARPBOOK_REDUCE(name, kind)                                                           \
  template <class T>                                                                          \
  T name(unsigned mask, T value) {                                                            \
    static_assert(std::is_integral_v<T> && sizeof(T) == 4, #name " takes int or unsigned");   \
    return static_cast<T>(                                                                    \
        warpbook::emulator::reduce_across(warpbook::emulator::Reduction::kind, mask, value)); \
  }
WARPBOOK_REDUCE(__reduce_add_sync, add)
WARPBOOK_REDUCE(__reduce_min_sync, min)
WARPBOOK_REDUCE(__reduce_max_sync, max)
WARPBOOK_REDUCE(__reduce_and_sync, bit_and)
WARPBOOK_REDUCE(__reduce_or_sync, bit_or)
WARPBOOK_REDUCE(__reduce_xor_sync, bit_xor)
#undef WARPBOOK_REDUCE
