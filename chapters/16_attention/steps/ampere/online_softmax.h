// The online softmax, on scores that lie as a tensor core leaves them. Of a warp's 16 rows, a lane
// has part of two: row lane / 4 in places 0 and 1 of each fragment, and the row eight further down
// in places 2 and 3. Four neighbouring lanes share those rows.
#pragma once

#include <cuda_bf16.h>

#include <cfloat>

#include "../attention.h"
#include "common/kernels/warp.h"

constexpr float log2_e = 1.4426950408889634f;

// One instruction. exp2f adds three more, to keep results below 2^-126 that make no difference
// here.
__device__ inline float quick_exp2(float power) {
  float result = 0;
  asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(result) : "f"(power));
  return result;
}

// Hides the scores from column `seen[half]` on, in each of this lane's two rows.
template <int Fragments>
__device__ void mask(float (&scores)[Fragments][4], const int (&seen)[2]) {
  const int own_col = threadIdx.x % 4 * 2;
#pragma unroll
  for (int x = 0; x < Fragments; ++x) {
    for (int place = 0; place < 4; ++place) {
      if (8 * x + place % 2 >= seen[place / 2] - own_col) scores[x][place] = -INFINITY;
    }
  }
}

// For a warp whose first query is `top`, and a tile whose first key is `first`. Most need no mask.
template <int Fragments>
__device__ void mask_tile(float (&scores)[Fragments][4], const Attention& problem, int top,
                          int first) {
  if (first + 8 * Fragments <= problem.keys_seen_by(top)) [[likely]]
    return;
  const int row = top + threadIdx.x % warp_size / 4;
  mask(scores, {problem.keys_seen_by(row) - first, problem.keys_seen_by(row + 8) - first});
}

// Two neighbouring fragments of sums, rounded to BF16, are one fragment of the next product's a.
template <int Fragments>
__device__ void round_to_operand(const float (&sums)[Fragments][4],
                                 unsigned (&operand)[Fragments / 2][4]) {
#pragma unroll
  for (int x = 0; x < Fragments; ++x) {
    for (int half = 0; half < 2; ++half) {
      const __nv_bfloat162 pair = __floats2bfloat162_rn(sums[x][2 * half], sums[x][2 * half + 1]);
      operand[x / 2][x % 2 * 2 + half] = reinterpret_cast<const unsigned&>(pair);
    }
  }
}

template <int Fragments>
__device__ void scale_rows(float (&sums)[Fragments][4], const float (&factors)[2]) {
#pragma unroll
  for (int x = 0; x < Fragments; ++x) {
    for (int place = 0; place < 4; ++place) sums[x][place] *= factors[place / 2];
  }
}

struct OnlineSoftmax {
  float scale;  // With log2(e) in it, since the hardware raises 2 to a power.
  // Not minus infinity, or a row that is all masked would take that from itself, and get NaN.
  float largest[2] = {-FLT_MAX, -FLT_MAX};
  float total[2] = {};       // Of this lane's columns only, until the end.
  float correction[2] = {};  // What the sums so far must be multiplied by, after absorb().

  __device__ explicit OnlineSoftmax(const Attention& problem) : scale(problem.scale * log2_e) {}

  // Turns the next tile's scores into weights.
  template <int Fragments>
  __device__ void absorb(float (&scores)[Fragments][4]) {
    float shift[2];
#pragma unroll
    for (int half = 0; half < 2; ++half) {
      float most = largest[half];
#pragma unroll
      for (int x = 0; x < Fragments; ++x)
        most = fmaxf(most, fmaxf(scores[x][2 * half], scores[x][2 * half + 1]));
      most = fmaxf(most, __shfl_xor_sync(all_lanes, most, 1));
      most = fmaxf(most, __shfl_xor_sync(all_lanes, most, 2));
      correction[half] = quick_exp2((largest[half] - most) * scale);
      largest[half] = most;
      shift[half] = most * scale;
    }
    // score * scale - shift is one instruction, but the shift has been rounded. If it is huge, that
    // error alone could overflow the power. Then we subtract first, which is exact.
    if (__any_sync(all_lanes, fmaxf(fabsf(shift[0]), fabsf(shift[1])) > 1024)) [[unlikely]] {
#pragma unroll
      for (int x = 0; x < Fragments; ++x) {
        for (int place = 0; place < 4; ++place) scores[x][place] -= largest[place / 2];
      }
      shift[0] = shift[1] = 0;
    }
    for (int half = 0; half < 2; ++half) total[half] *= correction[half];
#pragma unroll
    for (int x = 0; x < Fragments; ++x) {
      for (int place = 0; place < 4; ++place) {
        scores[x][place] = quick_exp2(fmaf(scores[x][place], scale, -shift[place / 2]));
        total[place / 2] += scores[x][place];
      }
    }
  }

  // After the last tile: divides the sums by their rows' totals.
  template <int Fragments>
  __device__ void finish(float (&sums)[Fragments][4]) {
    float factors[2];
    for (int half = 0; half < 2; ++half) {
      total[half] += __shfl_xor_sync(all_lanes, total[half], 1);
      total[half] += __shfl_xor_sync(all_lanes, total[half], 2);
      factors[half] = total[half] == 0 ? 0 : __fdividef(1, total[half]);
    }
    scale_rows(sums, factors);
  }
};
