// The weights move to constant memory, from where an instruction can take them with no load.

#include <cuda_runtime.h>

#include "chapters/12_stencil/steps/image.h"

namespace {

constexpr int tile_rows = 8;
constexpr int tile_cols = 32;
constexpr int most_weights = 81;

__constant__ float weights[most_weights];

template <int radius, int width = 2 * radius + 1>
__global__ void constant(Image in, float* out) {
  const int2 corner = in.corner_of_tile(tile_rows, tile_cols);
  const int row = corner.y + threadIdx.y;
  const int col = corner.x + threadIdx.x;
  if (row >= in.rows || col >= in.cols) return;

  float sum = 0;
#pragma unroll
  for (int y = 0; y < width; ++y) {
#pragma unroll
    for (int x = 0; x < width; ++x)
      sum += weights[y * width + x] * in.at(row + y - radius, col + x - radius);
  }
  out[size_t(row) * in.cols + col] = sum;
}

}  // namespace

template <int radius>
void filter_constant(const float* in, const float* given, float* out, int rows, int cols) {
  constexpr int count = (2 * radius + 1) * (2 * radius + 1);
  static_assert(count <= most_weights);
  cudaMemcpyToSymbolAsync(weights, given, count * sizeof(float));
  const Image image{in, rows, cols};
  constant<radius><<<image.tiles(tile_rows, tile_cols), dim3(tile_cols, tile_rows)>>>(image, out);
}

template void filter_constant<1>(const float*, const float*, float*, int, int);
template void filter_constant<2>(const float*, const float*, float*, int, int);
template void filter_constant<4>(const float*, const float*, float*, int, int);
