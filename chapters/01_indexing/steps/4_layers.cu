// A 3-D grid. The matrix is cut into three layers, as a colour image has three planes, and z picks
// one.
#include "steps.h"

namespace {

constexpr int layers = 3;

__global__ void in_layers(float* out, Storage storage, int layer_rows) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row_in_layer = blockIdx.y * blockDim.y + threadIdx.y;
  const int row = blockIdx.z * layer_rows + row_in_layer;
  if (row_in_layer < layer_rows && row < storage.rows && col < storage.cols) {
    out[storage.index(row, col)] = label(row, col);
  }
}

}  // namespace

void fill_in_layers(float* out, Storage storage, dim3 block) {
  const int layer_rows = blocks_for(storage.rows, layers);
  const dim3 grid(blocks_for(storage.cols, block.x), blocks_for(layer_rows, block.y), layers);
  in_layers<<<grid, block>>>(out, storage, layer_rows);
}
