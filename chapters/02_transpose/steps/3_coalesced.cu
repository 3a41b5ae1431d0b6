// The tile turns round in shared memory, so a warp both reads and writes along a row.

namespace {

constexpr int tile_size = 32;
constexpr int block_rows = 8;

__global__ void coalesced(const float* in, float* out, int rows, int cols, int tiles_across) {
  __shared__ float tile[tile_size][tile_size];
  const int top = blockIdx.x / tiles_across * tile_size;
  const int left = blockIdx.x % tiles_across * tile_size;
  const int lane = threadIdx.x;

  for (int pass = 0; pass < tile_size / block_rows; ++pass) {
    const int line = pass * block_rows + threadIdx.y;
    const int row = top + line;
    const int col = left + lane;
    if (row < rows && col < cols) tile[line][lane] = in[size_t(row) * cols + col];
  }

  // Each thread is about to read cells that other warps have filled.
  __syncthreads();

  // The lanes now run down a column of the tile, which is along a row of `out`.
  for (int pass = 0; pass < tile_size / block_rows; ++pass) {
    const int line = pass * block_rows + threadIdx.y;
    const int row = top + lane;
    const int col = left + line;
    if (row < rows && col < cols) out[size_t(col) * rows + row] = tile[lane][line];
  }
}

}  // namespace

void transpose_coalesced(const float* in, float* out, int rows, int cols) {
  const int tiles_across = (cols - 1) / tile_size + 1;
  const int tiles_down = (rows - 1) / tile_size + 1;
  coalesced<<<tiles_across * tiles_down, dim3(tile_size, block_rows)>>>(in, out, rows, cols,
                                                                        tiles_across);
}
