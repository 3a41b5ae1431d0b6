// Exercise 7.1: Give each thread a register tile.
//
// a holds the fares from m towns to k hubs, and b those from the hubs to n towns. c[i][j] should be
// the cheapest trip from i to j through one hub. This is right, but it makes two loads from shared
// memory for every trip that it tries.
//
// Budget: a quarter of its shared wavefronts. Change about twenty lines.
#include <cmath>

constexpr int tile_size = 16;

__global__ void cheapest(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ float a_tile[tile_size][tile_size];
  __shared__ float b_tile[tile_size][tile_size];
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const int col = blockIdx.x * tile_size + x;
  const int row = blockIdx.y * tile_size + y;

  float least = INFINITY;
  for (int first = 0; first < k; first += tile_size) {
    a_tile[y][x] = row < m && first + x < k ? a[row * k + first + x] : INFINITY;
    b_tile[y][x] = first + y < k && col < n ? b[(first + y) * n + col] : INFINITY;
    __syncthreads();
    for (int step = 0; step < tile_size; ++step)
      least = fminf(least, a_tile[y][step] + b_tile[step][x]);
    __syncthreads();
  }
  if (row < m && col < n) c[row * n + col] = least;
}

void min_plus(const float* a, const float* b, float* c, int m, int n, int k) {
  const dim3 grid((n - 1) / tile_size + 1, (m - 1) / tile_size + 1);
  cheapest<<<grid, dim3(tile_size, tile_size)>>>(a, b, c, m, n, k);
}
