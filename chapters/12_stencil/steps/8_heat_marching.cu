// A thread marches through eight planes, and keeps its own column in registers. L1 has the
// neighbours within a plane, since other threads are loading them as their own.

#include "chapters/12_stencil/steps/box.h"
#include "common/kernels/workspace.h"

namespace {

constexpr int block_size = 256;
constexpr int run = 8;

__global__ void __launch_bounds__(block_size)
    marching(const float* __restrict__ before, float* __restrict__ after, int planes, int rows,
             int cols) {
  const unsigned blocks_a_plane = pieces_of(rows * cols, block_size);
  const unsigned place = blockIdx.x % blocks_a_plane * block_size + threadIdx.x;
  const int first = blockIdx.x / blocks_a_plane * run;
  if (place >= unsigned(rows * cols)) return;

  const Column column(planes, rows, cols, place / cols, place % cols);
  float own[run + 2];  // With a plane of halo at either end.
#pragma unroll
  for (int step = 0; step < run + 2; ++step) own[step] = before[column.index(first + step - 1)];
#pragma unroll
  for (int step = 0; step < run; ++step) {
    const int plane = first + step;
    const float neighbours = own[step] + own[step + 2] + column.around(before, plane);
    if (plane < planes) after[column.index(plane)] = warmed(own[step + 1], neighbours);
  }
}

}  // namespace

void heat_marching(const float* before, float* after, int planes, int rows, int cols) {
  const unsigned blocks = pieces_of(planes, run) * pieces_of(rows * cols, block_size);
  marching<<<blocks, block_size>>>(before, after, planes, rows, cols);
}

void heat_two_launches(const float* before, float* after, int planes, int rows, int cols) {
  const Workspace<float> between(size_t(planes) * rows * cols);
  if (between.data() == nullptr) return;
  heat_marching(before, between.data(), planes, rows, cols);
  heat_marching(between.data(), after, planes, rows, cols);
}
