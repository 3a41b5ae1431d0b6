// A 1-D grid. Threads are numbered in one long line, and each works out its cell by division.
#include "steps.h"

namespace {

__global__ void flat(float* out, Storage storage) {
  const size_t thread = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  const size_t row = thread / storage.cols;
  const size_t col = thread % storage.cols;
  if (row < size_t(storage.rows)) out[storage.index(row, col)] = label(row, col);
}

}  // namespace

void fill_flat(float* out, Storage storage, dim3 block) {
  const unsigned threads = block.x * block.y;
  flat<<<blocks_for(size_t(storage.rows) * storage.cols, threads), threads>>>(out, storage);
}
