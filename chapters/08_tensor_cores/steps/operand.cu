#include <cstdint>

#include "operand.h"

namespace {

constexpr int threads = 256;
constexpr int pairs_per_thread = 8;
constexpr int line_chunks = 8;  // Whole cache lines are quicker still than whole chunks.

bool needs_copies(const void* a, const void* b, int k) {
  const auto addresses = reinterpret_cast<std::uintptr_t>(a) | reinterpret_cast<std::uintptr_t>(b);
  return k % chunk_values != 0 || addresses % sizeof(Chunk) != 0;
}

int padded_chunks(int k) { return tiles_along(k, line_chunks * chunk_values) * line_chunks; }

// A warp takes a stretch of one row. b's rows follow a's, so one launch serves both.
__global__ void repack(const std::uint16_t* a, const std::uint16_t* b, unsigned* pairs, int m,
                       int n, int k, int row_pairs) {
  constexpr int stretch = 32 * pairs_per_thread;
  const size_t warp = size_t(blockIdx.x) * (threads / 32) + threadIdx.x / 32;
  const int stretches = tiles_along(row_pairs, stretch);
  const size_t row = warp / stretches;
  const int first = warp % stretches * stretch + threadIdx.x % 32;
  if (row >= size_t(m) + n) return;
  const std::uint16_t* const from = row < size_t(m) ? a + row * k : b + (row - m) * k;

  unsigned values[pairs_per_thread];  // All the loads go first, as in chapter 02.
#pragma unroll
  for (int turn = 0; turn < pairs_per_thread; ++turn) {
    const int col = 2 * (first + 32 * turn);
    const unsigned low = col < k ? from[col] : 0;
    const unsigned high = col + 1 < k ? from[col + 1] : 0;
    values[turn] = high << 16 | low;
  }
#pragma unroll
  for (int turn = 0; turn < pairs_per_thread; ++turn) {
    if (first + 32 * turn < row_pairs) pairs[row * row_pairs + first + 32 * turn] = values[turn];
  }
}

}  // namespace

AlignedOperands::AlignedOperands(const void* a_values, const void* b_values, int m, int n, int k)
    : copies_(needs_copies(a_values, b_values, k) ? (size_t(m) + n) * padded_chunks(k) : 0) {
  if (!needs_copies(a_values, b_values, k)) {
    a = {static_cast<const Chunk*>(a_values), m, k / chunk_values};
    b = {static_cast<const Chunk*>(b_values), n, k / chunk_values};
  } else if (copies_.data() != nullptr) {
    a = {copies_.data(), m, padded_chunks(k)};
    b = {copies_.data() + size_t(m) * a.row_chunks, n, a.row_chunks};
    const int row_pairs = a.row_chunks * chunk_values / 2;
    const size_t warps = (size_t(m) + n) * tiles_along(row_pairs, 32 * pairs_per_thread);
    repack<<<(warps - 1) / (threads / 32) + 1, threads>>>(
        static_cast<const std::uint16_t*>(a_values), static_cast<const std::uint16_t*>(b_values),
        reinterpret_cast<unsigned*>(copies_.data()), m, n, k, row_pairs);
  }
}
