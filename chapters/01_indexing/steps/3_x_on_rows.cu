// The other way round: the row from x and the column from y. It is just as right.
#include "steps.h"

namespace {

__global__ void x_on_rows(float* out, Storage storage) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  const int col = blockIdx.y * blockDim.y + threadIdx.y;
  if (row < storage.rows && col < storage.cols) out[storage.index(row, col)] = label(row, col);
}

}  // namespace

void fill_x_on_rows(float* out, Storage storage, dim3 block) {
  const dim3 grid(blocks_for(storage.rows, block.x), blocks_for(storage.cols, block.y));
  x_on_rows<<<grid, block>>>(out, storage);
}
