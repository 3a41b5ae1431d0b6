// A 2-D grid, with the column from x and the row from y.
#include "steps.h"

namespace {

__global__ void x_on_columns(float* out, Storage storage) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row < storage.rows && col < storage.cols) out[storage.index(row, col)] = label(row, col);
}

}  // namespace

void fill_x_on_columns(float* out, Storage storage, dim3 block) {
  const dim3 grid(blocks_for(storage.cols, block.x), blocks_for(storage.rows, block.y));
  x_on_columns<<<grid, block>>>(out, storage);
}

// Wrong on purpose: integer division rounds down.
void fill_rounded_down(float* out, Storage storage, dim3 block) {
  const dim3 grid(storage.cols / block.x, storage.rows / block.y);
  x_on_columns<<<grid, block>>>(out, storage);
}
