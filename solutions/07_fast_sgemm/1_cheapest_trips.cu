// A thread's 4x4 cells lie 16 apart, so each warp's accesses are as they were.
#include <cmath>

constexpr int side = 16;  // Of the block, in threads, and the depth of its tiles.
constexpr int cells = 4;  // Of a thread's own tile, each way.
constexpr int tile_size = side * cells;

__global__ void cheapest(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ float a_tile[tile_size][side];
  __shared__ float b_tile[side][tile_size];
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const int col = blockIdx.x * tile_size + x;
  const int row = blockIdx.y * tile_size + y;

  float least[cells][cells];
  for (auto& line : least) {
    for (float& cell : line) cell = INFINITY;
  }
  for (int first = 0; first < k; first += side) {
    for (int gap = 0; gap < tile_size; gap += side) {
      a_tile[y + gap][x] =
          row + gap < m && first + x < k ? a[(row + gap) * k + first + x] : INFINITY;
      b_tile[y][x + gap] =
          first + y < k && col + gap < n ? b[(first + y) * n + col + gap] : INFINITY;
    }
    __syncthreads();
    for (int step = 0; step < side; ++step) {
      float out[cells];
      float in[cells];
      for (int cell = 0; cell < cells; ++cell) {
        out[cell] = a_tile[y + cell * side][step];
        in[cell] = b_tile[step][x + cell * side];
      }
      for (int from = 0; from < cells; ++from) {
        for (int to = 0; to < cells; ++to)
          least[from][to] = fminf(least[from][to], out[from] + in[to]);
      }
    }
    __syncthreads();
  }
  for (int from = 0; from < cells; ++from) {
    for (int to = 0; to < cells; ++to) {
      if (row + from * side < m && col + to * side < n)
        c[(row + from * side) * n + col + to * side] = least[from][to];
    }
  }
}

void min_plus(const float* a, const float* b, float* c, int m, int n, int k) {
  const dim3 grid((n - 1) / tile_size + 1, (m - 1) / tile_size + 1);
  cheapest<<<grid, dim3(side, side)>>>(a, b, c, m, n, k);
}
