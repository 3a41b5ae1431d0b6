// A tile that is as wide as a block, and as high as a thread's run of outputs.
#pragma once

#include "chapters/12_stencil/steps/image.h"

template <int radius>
struct Strip {
  static constexpr int block_size = 128;
  static constexpr int run = 16;
  static constexpr int height = run + 2 * radius;

  float pixels[height][block_size + 2 * radius];

  // The whole block must call it. It ends with a barrier.
  __device__ void load(Image in, int2 corner) {
    // A thread asks for all of its column before it waits for any of it.
    float column[height];
#pragma unroll
    for (int y = 0; y < height; ++y)
      column[y] = in.at(corner.y + y - radius, corner.x + threadIdx.x);

    constexpr int sides = 2 * radius;  // The columns of halo, left and right.
    for (int index = threadIdx.x; index < height * sides; index += block_size) {
      const int y = index / sides;
      const int x = index % sides + (index % sides < radius ? 0 : block_size);
      pixels[y][x] = in.at(corner.y + y - radius, corner.x + x - radius);
    }
#pragma unroll
    for (int y = 0; y < height; ++y) pixels[y][threadIdx.x + radius] = column[y];
    __syncthreads();
  }

  static __device__ void store(const float (&sums)[run], Image in, int2 corner, float* out) {
    const int col = corner.x + threadIdx.x;
#pragma unroll
    for (int output = 0; output < run; ++output) {
      const int row = corner.y + output;
      if (row < in.rows && col < in.cols) out[size_t(row) * in.cols + col] = sums[output];
    }
  }
};
