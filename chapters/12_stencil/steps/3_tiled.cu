// A block copies its tile into shared memory, with the halo of pixels round it that its windows
// reach. Each is then loaded from global memory once a block, and not once a window.

#include "chapters/12_stencil/steps/image.h"

namespace {

constexpr int tile_rows = 8;
constexpr int tile_cols = 32;

template <int radius, int width = 2 * radius + 1>
__global__ void tiled(Image in, Weights<width> weights, float* out) {
  __shared__ float tile[tile_rows + 2 * radius][tile_cols + 2 * radius];
  const int2 corner = in.corner_of_tile(tile_rows, tile_cols);
  for (int y = threadIdx.y; y < tile_rows + 2 * radius; y += tile_rows) {
    for (int x = threadIdx.x; x < tile_cols + 2 * radius; x += tile_cols)
      tile[y][x] = in.at(corner.y + y - radius, corner.x + x - radius);
  }
  __syncthreads();  // A window holds pixels that other threads have loaded.

  const int row = corner.y + threadIdx.y;
  const int col = corner.x + threadIdx.x;
  if (row >= in.rows || col >= in.cols) return;
  float sum = 0;
#pragma unroll
  for (int y = 0; y < width; ++y) {
#pragma unroll
    for (int x = 0; x < width; ++x)
      sum += weights.at[y][x] * tile[threadIdx.y + y][threadIdx.x + x];
  }
  out[size_t(row) * in.cols + col] = sum;
}

}  // namespace

template <int radius>
void filter_tiled(const float* in, const float* weights, float* out, int rows, int cols) {
  const Image image{in, rows, cols};
  tiled<radius><<<image.tiles(tile_rows, tile_cols), dim3(tile_cols, tile_rows)>>>(
      image, Weights<2 * radius + 1>(weights), out);
}

template void filter_tiled<1>(const float*, const float*, float*, int, int);
template void filter_tiled<2>(const float*, const float*, float*, int, int);
template void filter_tiled<4>(const float*, const float*, float*, int, int);
