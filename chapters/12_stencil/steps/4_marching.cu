// A thread marches down a column, and makes 16 outputs. Each pixel that it loads goes into the sums
// of all five of its windows that hold it. The sums stay in registers.

#include "chapters/12_stencil/steps/image.h"

namespace {

constexpr int radius = 2;
constexpr int width = 2 * radius + 1;
constexpr int run = 16;  // Of outputs, for each thread.
constexpr int block_size = 256;

__global__ void __launch_bounds__(block_size, 4)
    marching(Image in, Weights<width> weights, float* out) {
  const int2 corner = in.corner_of_tile(run, block_size);
  const int col = corner.x + threadIdx.x;
  if (col >= in.cols) return;

  // Unrolled, every index into `sums` is a constant, and the tests on `output` cost nothing.
  float sums[run] = {};
#pragma unroll
  for (int step = 0; step < run + 2 * radius; ++step) {
#pragma unroll
    for (int x = 0; x < width; ++x) {
      const float pixel = in.at(corner.y + step - radius, col + x - radius);
#pragma unroll
      for (int y = 0; y < width; ++y) {
        const int output = step - y;
        if (output >= 0 && output < run) sums[output] += weights.at[y][x] * pixel;
      }
    }
  }
#pragma unroll
  for (int output = 0; output < run; ++output) {
    if (corner.y + output < in.rows) out[size_t(corner.y + output) * in.cols + col] = sums[output];
  }
}

}  // namespace

void filter_marching(const float* in, const float* weights, float* out, int rows, int cols) {
  const Image image{in, rows, cols};
  marching<<<image.tiles(run, block_size), block_size>>>(image, Weights<width>(weights), out);
}
