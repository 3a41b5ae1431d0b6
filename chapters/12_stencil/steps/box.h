// What every step of the heat equation needs.
#pragma once

#include "chapters/12_stencil/steps/image.h"

// A cell gains an eighth of its difference from each of its six neighbours.
__device__ inline float warmed(float own, float neighbours) {
  return own + 0.125f * (neighbours - 6 * own);
}

// A line of cells that has one in each plane. Beyond a wall, the nearest cell stands in, so there
// is no difference there, and no heat flows.
class Column {
 public:
  __device__ Column(int planes, int rows, int cols, int row, int col)
      : planes_(planes),
        area_(rows * cols),
        place_(row * cols + col),
        left_(col > 0 ? -1 : 0),
        right_(col < cols - 1 ? 1 : 0),
        up_(row > 0 ? -cols : 0),
        down_(row < rows - 1 ? cols : 0) {}

  __device__ size_t index(int plane) const {
    return size_t(clamp_index(plane, planes_)) * area_ + place_;
  }

  // The sum of a cell's four neighbours in its own plane.
  __device__ float around(const float* cells, int plane) const {
    const float* const own = cells + index(plane);
    return own[left_] + own[right_] + own[up_] + own[down_];
  }

 private:
  int planes_, area_, place_;
  int left_, right_, up_, down_;
};
