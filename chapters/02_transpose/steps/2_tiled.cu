// A block now moves a square tile, four elements a thread. The writes still go down columns.

namespace {

constexpr int tile_size = 32;
constexpr int block_rows = 8;

__global__ void tiled(const float* in, float* out, int rows, int cols, int tiles_across) {
  const int top = blockIdx.x / tiles_across * tile_size;
  const int left = blockIdx.x % tiles_across * tile_size;
  const int lane = threadIdx.x;

  for (int pass = 0; pass < tile_size / block_rows; ++pass) {
    const int line = pass * block_rows + threadIdx.y;
    const int row = top + line;
    const int col = left + lane;
    if (row < rows && col < cols) out[size_t(col) * rows + row] = in[size_t(row) * cols + col];
  }
}

}  // namespace

void transpose_tiled(const float* in, float* out, int rows, int cols) {
  const int tiles_across = (cols - 1) / tile_size + 1;
  const int tiles_down = (rows - 1) / tile_size + 1;
  tiled<<<tiles_across * tiles_down, dim3(tile_size, block_rows)>>>(in, out, rows, cols,
                                                                    tiles_across);
}
