// A thread for each pixel, which loads its 25 neighbours and the 25 weights from global memory.

#include "chapters/12_stencil/steps/image.h"
#include "common/kernels/workspace.h"

namespace {

constexpr int radius = 2;
constexpr int width = 2 * radius + 1;
constexpr int tile_rows = 8;
constexpr int tile_cols = 32;

__global__ void naive(Image in, const float* weights, float* out) {
  const int2 corner = in.corner_of_tile(tile_rows, tile_cols);
  const int row = corner.y + threadIdx.y;
  const int col = corner.x + threadIdx.x;
  if (row >= in.rows || col >= in.cols) return;

  float sum = 0;
  for (int y = 0; y < width; ++y) {
    for (int x = 0; x < width; ++x)
      sum += weights[y * width + x] * in.at(row + y - radius, col + x - radius);
  }
  out[size_t(row) * in.cols + col] = sum;
}

}  // namespace

void filter_naive(const float* in, const float* weights, float* out, int rows, int cols) {
  const Workspace<float> on_device(width * width);
  if (on_device.data() == nullptr) return;
  cudaMemcpyAsync(on_device.data(), weights, width * width * sizeof(float), cudaMemcpyHostToDevice);
  const Image image{in, rows, cols};
  naive<<<image.tiles(tile_rows, tile_cols), dim3(tile_cols, tile_rows)>>>(image, on_device.data(),
                                                                           out);
}
