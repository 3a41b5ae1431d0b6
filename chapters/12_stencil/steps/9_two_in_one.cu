// Two time steps in one launch. The first goes to shared memory, and never to global. A block takes
// it for a halo too, since it cannot wait for the blocks that own those cells.

#include "chapters/12_stencil/steps/box.h"

namespace {

constexpr int block_rows = 16;
constexpr int block_cols = 32;
constexpr int run = 12;
// The block's outermost threads take only the first step.
constexpr int tile_rows = block_rows - 2;
constexpr int tile_cols = block_cols - 2;

__global__ void __launch_bounds__(block_rows* block_cols)
    two_in_one(const float* __restrict__ before, float* __restrict__ after, int planes, int rows,
               int cols) {
  __shared__ float between[run][block_rows][block_cols];
  const unsigned across = pieces_of(cols, tile_cols);
  const unsigned down = pieces_of(rows, tile_rows);
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const int col = blockIdx.x % across * tile_cols + x - 1;
  const int row = blockIdx.x / across % down * tile_rows + y - 1;
  const int first = blockIdx.x / across / down * run;
  const Column column(planes, rows, cols, clamp_index(row, rows), clamp_index(col, cols));

  float old[run + 4];
  float own[run + 2];  // After one step.
#pragma unroll
  for (int step = 0; step < run + 4; ++step) old[step] = before[column.index(first + step - 2)];
#pragma unroll
  for (int step = 0; step < run + 2; ++step) {
    own[step] =
        warmed(old[step + 1], old[step] + old[step + 2] + column.around(before, first + step - 1));
    if (step >= 1 && step <= run) between[step - 1][y][x] = own[step];
  }
  __syncthreads();  // The second step needs the neighbours' first.

  const bool is_halo = x == 0 || x > tile_cols || y == 0 || y > tile_rows;
  if (is_halo || row >= rows || col >= cols) return;
#pragma unroll
  for (int step = 0; step < run; ++step) {
    const int plane = first + step;
    const float below = plane > 0 ? own[step] : own[step + 1];
    const float above = plane < planes - 1 ? own[step + 2] : own[step + 1];
    const float around = between[step][y][x - 1] + between[step][y][x + 1] +
                         between[step][y - 1][x] + between[step][y + 1][x];
    if (plane < planes) after[column.index(plane)] = warmed(own[step + 1], below + above + around);
  }
}

}  // namespace

void heat_two_in_one(const float* before, float* after, int planes, int rows, int cols) {
  const unsigned blocks =
      pieces_of(planes, run) * pieces_of(rows, tile_rows) * pieces_of(cols, tile_cols);
  two_in_one<<<blocks, dim3(block_cols, block_rows)>>>(before, after, planes, rows, cols);
}
