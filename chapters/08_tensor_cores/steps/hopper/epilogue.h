// Step 10's epilogue. A warp leaves its results in shared memory, and TMA stores them while it goes
// on to the next tile.
#pragma once

#include "accumulators.h"
#include "tensor_map.h"

struct Output {
  CUtensorMap map;  // Only if is_aligned.
  __nv_bfloat16* values;
  int m;
  int n;
  bool is_aligned;       // Whether every row starts on a multiple of 16 bytes,
  bool is_pair_aligned;  // or at least of four.

  __device__ __nv_bfloat16* at(int row, int col) const { return values + size_t(row) * n + col; }
};

inline Output describe_output(__nv_bfloat16* c, int m, int n) {
  Output output{{}, c, m, n, has_aligned_rows(c, c, n), has_aligned_rows(c, c, n, 2)};
  if (output.is_aligned)
    output.map = tensor_map({reinterpret_cast<Chunk*>(c), m, n / chunk_values}, warp_rows);
  return output;
}

// 64 columns of one warp's rows.
struct alignas(1024) Box {
  Chunk chunks[warp_rows][box_cols / chunk_values];
};

// Rounds the sums to BF16, and puts them in the box with the swizzle that TMA will undo.
__device__ inline void pack(Box& box, const float (*sums)[4], int width) {
  const int lane = threadIdx.x % 32;
#pragma unroll
  for (int chunk = 0; chunk < box_cols / chunk_values; chunk += 2) {
    if (chunk * chunk_values >= width) continue;
    unsigned pairs[4];
#pragma unroll
    for (int matrix = 0; matrix < 4; ++matrix) {
      const float* const two = &sums[chunk + matrix / 2][matrix % 2 * 2];
      const __nv_bfloat162_raw pair = __floats2bfloat162_rn(two[0], two[1]);
      pairs[matrix] = unsigned{pair.y} << 16 | pair.x;
    }
    ptx::store_matrices(&box.chunks[lane % 16][(chunk + lane / 16) ^ lane % 8], pairs);
  }
}

// With two boxes, a warp can fill one while TMA reads the other.
template <int Boxes>
class Epilogue {
 public:
  __device__ explicit Epilogue(Box (&boxes)[Boxes]) : boxes_(boxes) {}

  // `corner` is the block's.
  template <int Cols>
  __device__ void store(const Accumulators<Cols>& tile, const Output& output, Corner corner) {
    const bool is_leader = threadIdx.x % 32 == 0;
    const int top = corner.top + tile.warp * warp_rows;
    if (top >= output.m) return;
#pragma unroll
    for (int first = 0; first < Cols; first += box_cols) {
      const Corner place{top, corner.left + first};
      const int width = min(box_cols, Cols - first);
      if (place.left >= output.n) break;

      Box& box = boxes_[filled_++ % Boxes];
      if (is_leader) ptx::wait_for_stores<Boxes - 1>();
      __syncwarp();  // The box is free again.
      pack(box, &tile.sums[first / 8], width);
      ptx::fence_for_async_proxy();
      __syncwarp();  // The box is full.

      const int cols = min(width, output.n - place.left);
      if (!output.is_aligned) [[unlikely]] {
        output.is_pair_aligned ? store_as<unsigned>(box, cols, output, place)
                               : store_shifted(box, cols, output, place);
      } else if (width < box_cols) {
        store_as<Chunk>(box, cols, output, place);  // TMA stores only whole boxes.
      } else if (is_leader) {
        ptx::store_box(&box, output.map, place.top, place.left);
      }
      if (is_leader) ptx::commit_stores();  // Even an empty group, so that the wait means the same.
    }
  }

 private:
  __device__ static const __nv_bfloat16& value_at(const Box& box, int row, int col) {
    const Chunk& chunk = box.chunks[row][col / chunk_values ^ row % 8];
    return reinterpret_cast<const __nv_bfloat16*>(&chunk)[col % chunk_values];
  }

  // A lane stores one Run of values at a time. The rows must start on a multiple of its size.
  template <class Run>
  __device__ static void store_as(const Box& box, int cols, const Output& output, Corner place) {
    constexpr int run_values = sizeof(Run) / sizeof(__nv_bfloat16);
    constexpr int lanes = box_cols / run_values;
    const int col = threadIdx.x % lanes * run_values;
#pragma unroll 8
    for (int first = 0; first < warp_rows; first += 32 / lanes) {
      const int row = first + threadIdx.x % 32 / lanes;
      const Run run = reinterpret_cast<const Run&>(value_at(box, row, col));
      if (place.top + row < output.m && col < cols)
        *reinterpret_cast<Run*>(output.at(place.top + row, place.left + col)) = run;
    }
  }

  // For rows of odd length. A lane stores an aligned pair, and a row may have one left at either
  // end.
  __device__ static void store_shifted(const Box& box, int cols, const Output& output,
                                       Corner place) {
    const int lane = threadIdx.x % 32;
    const int rows = min(warp_rows, output.m - place.top);
#pragma unroll 4
    for (int row = 0; row < warp_rows; ++row) {
      __nv_bfloat16* const line = output.at(place.top + row, place.left);
      const int col = 2 * lane + reinterpret_cast<std::uintptr_t>(line) / sizeof(*line) % 2;
      const int next = (col + 1) % box_cols;  // After the last column comes the first.
      const __nv_bfloat162 pair{value_at(box, row, col), value_at(box, row, next)};
      if (row < rows && col + 1 < cols) *reinterpret_cast<__nv_bfloat162*>(line + col) = pair;
      if (row < rows && col + 1 == cols) line[col] = pair.x;
      if (row < rows && next == 0) line[0] = pair.y;
    }
  }

  Box* boxes_;
  unsigned filled_ = 0;
};
