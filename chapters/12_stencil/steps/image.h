// What every filter needs.
#pragma once

#include <algorithm>
#include <cstddef>

__host__ __device__ inline unsigned pieces_of(size_t count, unsigned size) {
  return (count + size - 1) / size;
}

__device__ inline int clamp_index(int index, int count) { return min(max(index, 0), count - 1); }

struct Image {
  const float* pixels;
  int rows;
  int cols;

  // Beyond an edge, it gives the nearest pixel.
  __device__ float at(int row, int col) const {
    return __ldg(&pixels[size_t(clamp_index(row, rows)) * cols + clamp_index(col, cols)]);
  }

  // The place of a block's first pixel, if blocks cover tiles of that size from left to right. The
  // grid is flat, since its y could not count the tiles of a very tall image.
  __device__ int2 corner_of_tile(int tile_rows, int tile_cols) const {
    const unsigned across = pieces_of(cols, tile_cols);
    return {int(blockIdx.x % across * tile_cols), int(blockIdx.x / across * tile_rows)};
  }

  unsigned tiles(int tile_rows, int tile_cols) const {
    return pieces_of(rows, tile_rows) * pieces_of(cols, tile_cols);
  }
};

// As a kernel's argument, it lies in constant memory.
template <int height, int width = height>
struct Weights {
  float at[height][width];

  explicit Weights(const float* values) {
    for (int y = 0; y < height; ++y) std::copy_n(values + y * width, width, at[y]);
  }
};
