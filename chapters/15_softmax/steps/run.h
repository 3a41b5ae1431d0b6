// Sixteen bytes of neighbouring values, which one instruction moves: four floats, or eight of BF16.
#pragma once

#include <cuda_bf16.h>

using Bf16 = __nv_bfloat16;

template <class T>
struct Run {
  static constexpr int size = sizeof(uint4) / sizeof(T);

  float values[size];

  // A BF16 is the upper half of a float.
  __device__ static Run from_bits(uint4 bits) {
    const unsigned words[] = {bits.x, bits.y, bits.z, bits.w};
    Run run;
    for (int index = 0; index < size; ++index) {
      const unsigned word = words[index * 4 / size];
      run.values[index] = __uint_as_float(size == 4        ? word
                                          : index % 2 == 0 ? word << 16
                                                           : word & 0xFFFF0000);
    }
    return run;
  }

  __device__ uint4 bits() const {
    const auto word = [&](int index) {
      if constexpr (size == 4) {
        return __float_as_uint(values[index]);
      } else {
        const __nv_bfloat162 pair = __floats2bfloat162_rn(values[2 * index], values[2 * index + 1]);
        return reinterpret_cast<const unsigned&>(pair);
      }
    };
    return {word(0), word(1), word(2), word(3)};
  }

  // For weights, which every row reads, so that they come from the cache.
  template <bool IsAligned>
  __device__ static Run load(const T* first) {
    if constexpr (IsAligned) return from_bits(__ldg(reinterpret_cast<const uint4*>(first)));
    // Whole words, then. If BF16 starts in the middle of one, each pair is made from two.
    const unsigned skew = reinterpret_cast<size_t>(first) % 4 / sizeof(T);
    const auto* const from = reinterpret_cast<const unsigned*>(first - skew);
    unsigned words[5] = {__ldg(from), __ldg(from + 1), __ldg(from + 2), __ldg(from + 3)};
    if constexpr (size == 8) {
      words[4] = __ldg(reinterpret_cast<const unsigned short*>(first + 7));
      for (int index = 0; index < 4; ++index)
        words[index] = __funnelshift_r(words[index], words[index + 1], 16 * skew);
    }
    return from_bits({words[0], words[1], words[2], words[3]});
  }
};
