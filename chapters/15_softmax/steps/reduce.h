// Chapter 09's reductions, changed so that every thread gets the result.
#pragma once

#include <cfloat>

#include "common/kernels/warp.h"

struct Sum {
  static constexpr float nothing = 0;
  __device__ float operator()(float left, float right) const { return left + right; }
};

struct Max {
  // Not minus infinity, or a row that is all masked would take that from itself, and get NaN.
  static constexpr float nothing = -FLT_MAX;
  __device__ float operator()(float left, float right) const { return fmaxf(left, right); }
};

// Over each group of so many neighbouring lanes, which must be a power of two.
template <class Combine>
__device__ float reduce_lanes(float value, Combine combine, int lanes = warp_size) {
#pragma unroll
  for (int distance = warp_size / 2; distance > 0; distance /= 2) {
    if (distance < lanes) value = combine(value, __shfl_xor_sync(all_lanes, value, distance));
  }
  return value;
}

// A block of whole warps that share one row.
class BlockTeam {
 public:
  // How many turns the team takes over the values before a row's first run and after its last.
  static constexpr int loose_turns = 1;

  __device__ static unsigned row() { return blockIdx.x; }
  __device__ static int rank() { return threadIdx.x; }
  __device__ static int size() { return blockDim.x; }

  template <class Combine>
  __device__ float reduce(float value, Combine combine) {
    float* const of_warps = next_slots();
    const int lane = threadIdx.x % warp_size;
    value = reduce_lanes(value, combine);
    if (lane == 0) of_warps[threadIdx.x / warp_size] = value;
    __syncthreads();  // Every warp is about to read every warp's value.
    return reduce_lanes(lane < size() / warp_size ? of_warps[lane] : Combine::nothing, combine);
  }

 private:
  // Two sets take turns, so a quick warp cannot overwrite what a slow one is still reading.
  __device__ float* next_slots() {
    __shared__ float slots[2][warp_size];
    return slots[turn_++ % 2];
  }

  int turn_ = 0;
};

// A few neighbouring lanes that share one row. A block has a team for each threadIdx.y.
struct LaneTeam {
  static constexpr int loose_turns = 2;

  __device__ static unsigned row() { return blockIdx.x * blockDim.y + threadIdx.y; }
  __device__ static int rank() { return threadIdx.x; }
  __device__ static int size() { return blockDim.x; }

  template <class Combine>
  __device__ float reduce(float value, Combine combine) {
    return reduce_lanes(value, combine, size());
  }
};
