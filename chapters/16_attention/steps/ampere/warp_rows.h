// One warp's 16 queries, and what it needs to take them past a tile of keys with mma.sync.
#pragma once

#include <cuda_pipeline.h>
#include <warpbook/ptx.h>

#include "chapters/08_tensor_cores/steps/operand.h"
#include "chapters/08_tensor_cores/steps/store_sums.h"
#include "online_softmax.h"

// Some rows of k or v in shared memory, swizzled as in chapter 08.
template <int Rows, int Width>
struct SwizzledRows {
  Chunk chunks[Rows][Width / chunk_values];

  __device__ Chunk* at(int row, int chunk) { return &chunks[row][chunk ^ row % 8]; }
};

template <int Keys, int Width>
struct KeyTile {
  SwizzledRows<Keys, Width> k;
  SwizzledRows<Keys, Width> v;
};

// Starts copying the head's keys and values from `first` on, if any come before `end`. Later rows
// are zeros. Their weights will be zero too, but zero times a stray NaN is NaN.
template <int Threads, int Keys, int Width>
__device__ void start_copying(KeyTile<Keys, Width>& tile, const Attention& problem, int head,
                              int first, int end) {
  constexpr int row_chunks = Width / chunk_values;
  const int chunk = threadIdx.x % row_chunks;
  const size_t place = problem.key_place(head, first) + chunk * chunk_values;
  const auto copy = [&](SwizzledRows<Keys, Width>& to, const Bf16* from) {
#pragma unroll
    for (int top = 0; top < Keys; top += Threads / row_chunks) {
      const int row = top + threadIdx.x % Threads / row_chunks;
      if (row < end - first) {
        __pipeline_memcpy_async(to.at(row, chunk), from + place + row * Width, sizeof(Chunk));
      } else {
        *to.at(row, chunk) = {};
      }
    }
  };
  if (first < end) {
    copy(tile.k, problem.k);
    copy(tile.v, problem.v);
  }
  __pipeline_commit();
}

template <int Keys, int Width>
struct WarpRows {
  unsigned q[Width / 16][4];
  float scores[Keys / 8][4];
  float sums[Width / 8][4] = {};

  // Each value of q is read once, so it goes straight to its place in a fragment.
  __device__ WarpRows(const Bf16* first_row, int rows_left) {
    const int lane = threadIdx.x % warp_size;
#pragma unroll
    for (int step = 0; step < Width / 16; ++step) {
      for (int matrix = 0; matrix < 4; ++matrix) {
        const int row = lane / 4 + matrix % 2 * 8;
        const int col = 16 * step + lane % 4 * 2 + matrix / 2 * 8;
        q[step][matrix] =
            row < rows_left ? *reinterpret_cast<const unsigned*>(first_row + row * Width + col) : 0;
      }
    }
  }

  // scores = q * transpose(k), which is chapter 08's product.
  __device__ void score(SwizzledRows<Keys, Width>& k) {
    const int lane = threadIdx.x % warp_size;
#pragma unroll
    for (int x = 0; x < Keys / 8; ++x) {
      for (float& score : scores[x]) score = 0;
#pragma unroll
      for (int step = 0; step < Width / 16; step += 2) {
        unsigned b[4];
        ptx::load_matrices(b, k.at(8 * x + lane % 8, 2 * step + lane / 8));
        ptx::multiply_16x8x16<Bf16>(scores[x], q[step], b[0], b[1]);
        ptx::multiply_16x8x16<Bf16>(scores[x], q[step + 1], b[2], b[3]);
      }
    }
  }

  // sums += scores * v. This sum runs down v's columns, so ldmatrix transposes as it loads.
  __device__ void add_values(SwizzledRows<Keys, Width>& v) {
    const int lane = threadIdx.x % warp_size;
    unsigned weights[Keys / 16][4];
    round_to_operand(scores, weights);
#pragma unroll
    for (int step = 0; step < Keys / 16; ++step) {
#pragma unroll
      for (int x = 0; x < Width / 8; x += 2) {
        unsigned b[4];
        ptx::load_matrices_transposed(b, v.at(16 * step + lane % 16, x + lane / 16));
        ptx::multiply_16x8x16<Bf16>(sums[x], weights[step], b[0], b[1]);
        ptx::multiply_16x8x16<Bf16>(sums[x + 1], weights[step], b[2], b[3]);
      }
    }
  }

  // `out` has so many rows, and this warp's start at `top`.
  template <class T>
  __device__ void store(T* out, int rows, int top) const {
#pragma unroll
    for (int x = 0; x < Width / 8; ++x) store_sums(sums[x], out, rows, Width, top, 8 * x);
  }
};
