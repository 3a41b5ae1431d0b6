// A grid whose size has nothing to do with the matrix's. It steps along until it has covered it.
#include "steps.h"

namespace {

__global__ void grid_stride(float* out, Storage storage) {
  const size_t cells = size_t(storage.rows) * storage.cols;
  const size_t threads = size_t(gridDim.x) * blockDim.x;
  for (size_t cell = blockIdx.x * blockDim.x + threadIdx.x; cell < cells; cell += threads) {
    const int row = cell / storage.cols;
    const int col = cell % storage.cols;
    out[storage.index(row, col)] = label(row, col);
  }
}

}  // namespace

void fill_grid_stride(float* out, Storage storage, dim3 block) {
  // Three blocks make a clear picture. Real code launches a few for each multiprocessor.
  grid_stride<<<3, block.x * block.y>>>(out, storage);
}
