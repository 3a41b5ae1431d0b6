// Step 4's march, through a shared tile. Every global load is now for a pixel that the block lacks,
// and they are all on their way at once.

#include "chapters/12_stencil/steps/strip.h"

namespace {

template <int radius, int width = 2 * radius + 1, class Tile = Strip<radius>>
__global__ void __launch_bounds__(Tile::block_size)
    strips(Image in, Weights<width> weights, float* out) {
  __shared__ Tile tile;
  const int2 corner = in.corner_of_tile(Tile::run, Tile::block_size);
  tile.load(in, corner);

  float sums[Tile::run] = {};
#pragma unroll
  for (int step = 0; step < Tile::height; ++step) {
#pragma unroll
    for (int x = 0; x < width; ++x) {
      const float pixel = tile.pixels[step][threadIdx.x + x];
#pragma unroll
      for (int y = 0; y < width; ++y) {
        const int output = step - y;
        if (output >= 0 && output < Tile::run) sums[output] += weights.at[y][x] * pixel;
      }
    }
  }
  Tile::store(sums, in, corner, out);
}

}  // namespace

template <int radius>
void filter_strips(const float* in, const float* weights, float* out, int rows, int cols) {
  using Tile = Strip<radius>;
  const Image image{in, rows, cols};
  strips<radius><<<image.tiles(Tile::run, Tile::block_size), Tile::block_size>>>(
      image, Weights<2 * radius + 1>(weights), out);
}

template void filter_strips<2>(const float*, const float*, float*, int, int);
template void filter_strips<4>(const float*, const float*, float*, int, int);
template void filter_strips<8>(const float*, const float*, float*, int, int);
