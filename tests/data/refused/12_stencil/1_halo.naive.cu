constexpr int tile_rows = 8;
constexpr int tile_cols = 32;

__device__ float pixel_at(const float* in, int rows, int cols, int row, int col) {
  return in[min(max(row, 0), rows - 1) * cols + min(max(col, 0), cols - 1)];
}

__global__ void brightest(const float* in, float* out, int rows, int cols) {
  const int row = blockIdx.y * tile_rows + threadIdx.y, col = blockIdx.x * tile_cols + threadIdx.x;
  if (row >= rows || col >= cols) return;
  float most = -1e30f;
  for (int cell = 0; cell < 9; ++cell) most = fmaxf(most, pixel_at(in, rows, cols, row + cell / 3 - 1, col + cell % 3 - 1));
  out[row * cols + col] = most;
}

void brightest_near(const float* in, float* out, int rows, int cols) {
  const dim3 grid((cols + tile_cols - 1) / tile_cols, (rows + tile_rows - 1) / tile_rows);
  brightest<<<grid, dim3(tile_cols, tile_rows)>>>(in, out, rows, cols);
}
