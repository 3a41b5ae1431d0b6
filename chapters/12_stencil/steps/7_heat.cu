// A thread for each cell, which reads seven cells of one array and writes one of another.

#include "chapters/12_stencil/steps/box.h"

namespace {

constexpr int block_size = 256;

__global__ void each_cell(const float* __restrict__ before, float* __restrict__ after, int planes,
                          int rows, int cols) {
  const unsigned blocks_a_plane = pieces_of(rows * cols, block_size);
  const unsigned place = blockIdx.x % blocks_a_plane * block_size + threadIdx.x;
  const int plane = blockIdx.x / blocks_a_plane;
  if (place >= unsigned(rows * cols)) return;

  const Column column(planes, rows, cols, place / cols, place % cols);
  const float neighbours = before[column.index(plane - 1)] + before[column.index(plane + 1)] +
                           column.around(before, plane);
  after[column.index(plane)] = warmed(before[column.index(plane)], neighbours);
}

}  // namespace

void heat_each(const float* before, float* after, int planes, int rows, int cols) {
  const unsigned blocks = planes * pieces_of(rows * cols, block_size);
  each_cell<<<blocks, block_size>>>(before, after, planes, rows, cols);
}
