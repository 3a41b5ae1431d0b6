// Each thread sums a column of 8 cells, so one value of b from shared memory serves 8 of them.
#include "tiles.h"

namespace {

constexpr int tile_size = 64;
constexpr int depth = 8;  // How much of k the block holds at a time.
constexpr int thread_rows = 8;
constexpr int threads = tile_size * tile_size / thread_rows;

__global__ void __launch_bounds__(threads)
    thread_columns(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ float a_tile[tile_size][depth];
  __shared__ float b_tile[depth][tile_size];
  const auto [top, left] = corner_of(blockIdx.x, n, tile_size, tile_size);
  const int x = threadIdx.x % tile_size;
  const int y = threadIdx.x / tile_size;
  // What a thread fetches of a has nothing to do with the cells that it sums.
  const int a_row = threadIdx.x / depth;
  const int a_step = threadIdx.x % depth;

  float sums[thread_rows] = {};
  for (int first = 0; first < k; first += depth) {
    a_tile[a_row][a_step] =
        top + a_row < m && first + a_step < k ? a[size_t(top + a_row) * k + first + a_step] : 0;
    b_tile[y][x] = first + y < k && left + x < n ? b[size_t(first + y) * n + left + x] : 0;
    __syncthreads();

    for (int step = 0; step < depth; ++step) {
      const float b_value = b_tile[step][x];
      for (int row = 0; row < thread_rows; ++row) {
        sums[row] += a_tile[y * thread_rows + row][step] * b_value;
      }
    }
    __syncthreads();
  }

  for (int row = 0; row < thread_rows; ++row) {
    const int c_row = top + y * thread_rows + row;
    if (c_row < m && left + x < n) c[size_t(c_row) * n + left + x] = sums[row];
  }
}

}  // namespace

void matmul_thread_columns(const float* a, const float* b, float* c, int m, int n, int k) {
  const int tiles = tiles_along(m, tile_size) * tiles_along(n, tile_size);
  thread_columns<<<tiles, threads>>>(a, b, c, m, n, k);
}
