constexpr int tile_rows = 8;
constexpr int tile_cols = 32;

__device__ float pixel_at(const float* in, int rows, int cols, int row, int col) {
  return in[min(max(row, 0), rows - 1) * cols + min(max(col, 0), cols - 1)];
}

__global__ void brightest(const float* in, float* out, int rows, int cols) {
  __shared__ float tile[tile_rows + 2][tile_cols + 2];
  const int top = blockIdx.y * tile_rows;
  const int left = blockIdx.x * tile_cols;
  const int y = threadIdx.y;
  const int x = threadIdx.x;
  const int row = top + y;
  const int col = left + x;

  constexpr int width = tile_cols + 2;
  for (int cell = y * tile_cols + x; cell < (tile_rows + 2) * width;
       cell += tile_rows * tile_cols) {
    tile[cell / width][cell % width] =
        pixel_at(in, rows, cols, top + cell / width - 1, left + cell % width - 1);
  }
  __syncthreads();

  if (row >= rows || col >= cols) return;
  float most = tile[y][x];
  for (int cell = 1; cell < 9; ++cell) most = fmaxf(most, tile[y + cell / 3][x + cell % 3]);
  out[row * cols + col] = most;
}

void brightest_near(const float* in, float* out, int rows, int cols) {
  const dim3 grid((cols + tile_cols - 1) / tile_cols, (rows + tile_rows - 1) / tile_rows);
  brightest<<<grid, dim3(tile_cols, tile_rows)>>>(in, out, rows, cols);
}
