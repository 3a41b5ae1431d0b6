// Exercise 12.1: Fill the whole halo.
//
// Each output is the largest of the 3 x 3 pixels round it. Beyond the image's edge, the nearest
// pixel stands in. The kernel stages a tile with its halo, but some of what it then reads was never
// loaded.
//
// Budget: for 256 x 384 pixels, 13,500 global load requests, so keep the tile. Change about six
// lines.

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

  tile[y + 1][x + 1] = pixel_at(in, rows, cols, row, col);
  if (y == 0) tile[0][x + 1] = pixel_at(in, rows, cols, row - 1, col);
  if (y == tile_rows - 1) tile[y + 2][x + 1] = pixel_at(in, rows, cols, row + 1, col);
  if (x == 0) tile[y + 1][0] = pixel_at(in, rows, cols, row, col - 1);
  if (x == tile_cols - 1) tile[y + 1][x + 2] = pixel_at(in, rows, cols, row, col + 1);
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
