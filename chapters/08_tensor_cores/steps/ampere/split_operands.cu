#include <cuda_fp16.h>

#include <algorithm>
#include <cfloat>

#include "split_operands.h"

namespace {

constexpr int threads = 256;
constexpr int tile_rows = 64;
constexpr int group_chunks = 2 * split_depth / chunk_values;

__global__ void find_largest(const float* values, size_t count, float* largest) {
  const size_t stride = size_t(gridDim.x) * threads;
  float own = 0;
#pragma unroll 8
  for (size_t index = blockIdx.x * threads + threadIdx.x; index < count; index += stride) {
    const float size = fabsf(values[index]);
    own = size <= FLT_MAX ? fmaxf(own, size) : own;
  }
  // Positive floats are in the same order as their bits.
  const unsigned bits = __reduce_max_sync(0xFFFFFFFF, __float_as_uint(own));
  __shared__ unsigned of_warps[threads / 32];
  if (threadIdx.x % 32 == 0) of_warps[threadIdx.x / 32] = bits;
  __syncthreads();
  if (threadIdx.x > 0) return;
  unsigned of_block = 0;
  for (const unsigned of_warp : of_warps) of_block = max(of_block, of_warp);
  atomicMax(reinterpret_cast<unsigned*>(largest), of_block);
}

// Makes `rows` rows of pairs. If IsTransposed, they come from the columns of `values`.
template <bool IsTransposed>
__global__ void split(const float* values, int rows, int k, const float* largest, Chunk* pairs) {
  __shared__ float tile[tile_rows][split_depth + 1];
  const Corner corner = corner_of(blockIdx.x, k, tile_rows, split_depth);
#pragma unroll
  for (int first = 0; first < tile_rows * split_depth; first += threads) {
    const int cell = first + threadIdx.x;
    const int y = IsTransposed ? cell % tile_rows : cell / split_depth;
    const int x = IsTransposed ? cell / tile_rows : cell % split_depth;
    const size_t row = corner.top + y;
    const size_t step = corner.left + x;
    const bool exists = corner.top + y < rows && corner.left + x < k;
    tile[y][x] = exists ? values[IsTransposed ? step * rows + row : row * k + step] : 0;
  }
  __syncthreads();

  // A warp writes a row's 128 bytes: half of its lanes the high parts, and half the low.
  const int exponent = exponent_to_add(*largest);
  const int lane = threadIdx.x % 32;
  const auto part_of = [&](float value) {
    const float scaled = ldexpf(value, exponent);
    return lane < 16 ? scaled : scaled - __half2float(__float2half(scaled));
  };
  const int groups = tiles_along(k, split_depth);
  for (int y = threadIdx.x / 32; y < min(tile_rows, rows - corner.top); y += threads / 32) {
    Chunk* const group =
        &pairs[(size_t(corner.top + y) * groups + corner.left / split_depth) * group_chunks];
    reinterpret_cast<__half2*>(group)[lane] =
        __floats2half2_rn(part_of(tile[y][lane % 16 * 2]), part_of(tile[y][lane % 16 * 2 + 1]));
  }
}

template <bool IsTransposed>
Operand split_matrix(const float* values, int rows, int k, float* largest, Chunk* pairs) {
  const size_t count = size_t(rows) * k;
  const size_t blocks = std::min<size_t>((count - 1) / threads + 1, 8 * count_multiprocessors());
  find_largest<<<blocks, threads>>>(values, count, largest);
  const int groups = tiles_along(k, split_depth);
  split<IsTransposed>
      <<<tiles_along(rows, tile_rows) * groups, threads>>>(values, rows, k, largest, pairs);
  return {pairs, rows, groups * group_chunks};
}

size_t chunks_for(int rows, int k) {
  return size_t(rows) * tiles_along(k, split_depth) * group_chunks;
}

}  // namespace

SplitOperands::SplitOperands(const float* a_values, const float* b_values, int m, int n, int k)
    : memory_(chunks_for(m, k) + chunks_for(n, k) + 1) {
  Chunk* const a_pairs = memory_.data();
  if (a_pairs == nullptr) return;
  Chunk* const b_pairs = a_pairs + chunks_for(m, k);
  auto* const both_largest = reinterpret_cast<float*>(b_pairs + chunks_for(n, k));
  cudaMemsetAsync(both_largest, 0, 2 * sizeof(float));
  a = split_matrix<false>(a_values, m, k, both_largest, a_pairs);
  b = split_matrix<true>(b_values, n, k, both_largest + 1, b_pairs);
  largest = both_largest;
}
