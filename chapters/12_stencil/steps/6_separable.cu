// Where each weight is a factor for its row times a factor for its column, a row of the window can
// be summed once, and then serve every window that holds it.

#include "chapters/12_stencil/steps/strip.h"

namespace {

constexpr int down = 0;
constexpr int across = 1;

template <int radius, int width = 2 * radius + 1, class Tile = Strip<radius>>
__global__ void __launch_bounds__(Tile::block_size)
    separable(Image in, Weights<2, width> factors, float* out) {
  __shared__ Tile tile;
  const int2 corner = in.corner_of_tile(Tile::run, Tile::block_size);
  tile.load(in, corner);

  float sums[Tile::run] = {};
#pragma unroll
  for (int step = 0; step < Tile::height; ++step) {
    float row_sum = 0;
#pragma unroll
    for (int x = 0; x < width; ++x)
      row_sum += factors.at[across][x] * tile.pixels[step][threadIdx.x + x];
#pragma unroll
    for (int y = 0; y < width; ++y) {
      const int output = step - y;
      if (output >= 0 && output < Tile::run) sums[output] += factors.at[down][y] * row_sum;
    }
  }
  Tile::store(sums, in, corner, out);
}

}  // namespace

template <int radius>
void filter_separable(const float* in, const float* factors, float* out, int rows, int cols) {
  using Tile = Strip<radius>;
  const Image image{in, rows, cols};
  separable<radius><<<image.tiles(Tile::run, Tile::block_size), Tile::block_size>>>(
      image, Weights<2, 2 * radius + 1>(factors), out);
}

template void filter_separable<2>(const float*, const float*, float*, int, int);
template void filter_separable<4>(const float*, const float*, float*, int, int);
template void filter_separable<8>(const float*, const float*, float*, int, int);
