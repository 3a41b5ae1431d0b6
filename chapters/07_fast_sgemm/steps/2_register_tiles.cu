// Each thread sums a square of 8x8 cells. It loads 8 values of a and 8 of b into registers, and
// gets 64 multiply-adds out of them.
#include "tiles.h"

namespace {

constexpr int tile_size = 128;
constexpr int depth = 8;
constexpr int thread_size = 8;
constexpr int threads_across = tile_size / thread_size;
constexpr int threads = threads_across * threads_across;

// Asking for two blocks on each multiprocessor holds the compiler to 128 registers a thread.
__global__ void __launch_bounds__(threads, 2)
    register_tiles(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ float a_tile[tile_size][depth];
  __shared__ float b_tile[depth][tile_size];
  const auto [top, left] = corner_of(blockIdx.x, n, tile_size, tile_size);
  const int own_row = threadIdx.x / threads_across * thread_size;
  const int own_col = threadIdx.x % threads_across * thread_size;

  float sums[thread_size][thread_size] = {};
  for (int first = 0; first < k; first += depth) {
    for (int pass = 0; pass < tile_size * depth / threads; ++pass) {
      const int cell = pass * threads + threadIdx.x;
      const int row = top + cell / depth;
      const int a_step = first + cell % depth;
      a_tile[cell / depth][cell % depth] = row < m && a_step < k ? a[size_t(row) * k + a_step] : 0;
      const int b_step = first + cell / tile_size;
      const int col = left + cell % tile_size;
      b_tile[cell / tile_size][cell % tile_size] =
          b_step < k && col < n ? b[size_t(b_step) * n + col] : 0;
    }
    __syncthreads();

#pragma unroll 2
    for (int step = 0; step < depth; ++step) {
      float a_values[thread_size];
      float b_values[thread_size];
      for (int row = 0; row < thread_size; ++row) a_values[row] = a_tile[own_row + row][step];
      for (int col = 0; col < thread_size; ++col) b_values[col] = b_tile[step][own_col + col];
      for (int row = 0; row < thread_size; ++row) {
        for (int col = 0; col < thread_size; ++col) sums[row][col] += a_values[row] * b_values[col];
      }
    }
    __syncthreads();
  }

  for (int row = 0; row < thread_size; ++row) {
    for (int col = 0; col < thread_size; ++col) {
      const int c_row = top + own_row + row;
      const int c_col = left + own_col + col;
      if (c_row < m && c_col < n) c[size_t(c_row) * n + c_col] = sums[row][col];
    }
  }
}

}  // namespace

void matmul_register_tiles(const float* a, const float* b, float* c, int m, int n, int k) {
  const int tiles = tiles_along(m, tile_size) * tiles_along(n, tile_size);
  register_tiles<<<tiles, threads>>>(a, b, c, m, n, k);
}
