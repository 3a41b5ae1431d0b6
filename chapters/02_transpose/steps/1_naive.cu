// One thread for each element. A warp reads along a row of `in`, but writes down a column of `out`.

namespace {

constexpr int tile_cols = 32;
constexpr int tile_rows = 8;

__global__ void naive(const float* in, float* out, int rows, int cols, int tiles_across) {
  const int top = blockIdx.x / tiles_across * tile_rows;
  const int left = blockIdx.x % tiles_across * tile_cols;
  const int row = top + threadIdx.y;
  const int col = left + threadIdx.x;

  // An index can pass 2^31 though its row and column do not, so it is worked out in size_t.
  if (row < rows && col < cols) out[size_t(col) * rows + row] = in[size_t(row) * cols + col];
}

}  // namespace

void transpose_naive(const float* in, float* out, int rows, int cols) {
  // Tiles are numbered along the grid's x alone: its y stops at 65535, too few for a tall matrix.
  const int tiles_across = (cols - 1) / tile_cols + 1;
  const int tiles_down = (rows - 1) / tile_rows + 1;
  naive<<<tiles_across * tiles_down, dim3(tile_cols, tile_rows)>>>(in, out, rows, cols,
                                                                   tiles_across);
}
