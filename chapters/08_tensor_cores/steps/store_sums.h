// Where the sums of mma.sync and wgmma belong.
#pragma once

#include <cstdint>

// Stores a warp's 16x8 sums, whose corner is at (top, left). A lane holds two neighbours in row
// lane / 4, and the same two from eight rows further down.
template <class T>
__device__ void store_sums(const float (&sums)[4], T* c, int m, int n, int top, int left) {
  struct alignas(2 * sizeof(T)) Pair {
    T first;
    T second;
  };
  const int lane = threadIdx.x % 32;
  const int col = left + lane % 4 * 2;
  const bool has_aligned_pairs =
      n % 2 == 0 && reinterpret_cast<std::uintptr_t>(c) % sizeof(Pair) == 0;
#pragma unroll
  for (int lower = 0; lower < 2; ++lower) {
    const int row = top + lane / 4 + 8 * lower;
    if (row >= m || col >= n) continue;
    T* const to = c + size_t(row) * n + col;
    const Pair pair{T(sums[2 * lower]), T(sums[2 * lower + 1])};
    if (has_aligned_pairs) {
      *reinterpret_cast<Pair*>(to) = pair;
    } else {
      to[0] = pair.first;
      if (col + 1 < n) to[1] = pair.second;
    }
  }
}
