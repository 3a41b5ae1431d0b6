// Chapter 07's warp tiles, with WMMA's 16x16 fragments in place of each thread's register tile.
#pragma once

#include <mma.h>

#include "operand.h"

namespace wmma_product {

namespace wmma = nvcuda::wmma;

constexpr int tile_size = 128;
constexpr int depth = 64;
constexpr int side = 16;  // Of a fragment.
constexpr int fragments_down = 4;
constexpr int fragments_across = 2;
constexpr int warps_across = tile_size / (fragments_across * side);
constexpr int warps = warps_across * tile_size / (fragments_down * side);
constexpr int pitch = depth + chunk_values;  // WMMA allows no swizzle, but it does allow padding.

using Sums = wmma::fragment<wmma::accumulator, side, side, side, float>;

template <class T>
__device__ void fill_tile(T (&tile)[tile_size][pitch], Operand operand, int top, int first) {
  constexpr int row_chunks = depth / chunk_values;
#pragma unroll
  for (int pass = 0; pass < tile_size * row_chunks / (32 * warps); ++pass) {
    const int row = (pass * 32 * warps + threadIdx.x) / row_chunks;
    const int chunk = threadIdx.x % row_chunks;
    reinterpret_cast<Chunk*>(tile[row])[chunk] = operand.or_zeros(top + row, first + chunk);
  }
}

// WMMA does not say which lane holds which sum, and it stores whole fragments. To round the sums,
// and to stop at the edge of c, they must go by way of shared memory.
template <class T>
__device__ void store_sums(const Sums& sums, T* c, int m, int n, int top, int left) {
  __shared__ __align__(32) float staging[warps][side][side + 8];
  auto& cells = staging[threadIdx.x / 32];
  wmma::store_matrix_sync(&cells[0][0], sums, side + 8, wmma::mem_row_major);
  __syncwarp();
  const int col = threadIdx.x % side;
  for (int row = threadIdx.x % 32 / side; row < side; row += 32 / side) {
    if (top + row < m && left + col < n) c[size_t(top + row) * n + left + col] = T(cells[row][col]);
  }
  __syncwarp();
}

template <class T>
__global__ void __launch_bounds__(32 * warps, 2) with_wmma(Operand a, Operand b, T* c) {
  __shared__ __align__(32) T a_tile[tile_size][pitch];
  __shared__ __align__(32) T b_tile[tile_size][pitch];
  const Corner corner = corner_of(blockIdx.x, b.rows, tile_size, tile_size);
  const int warp_row = threadIdx.x / 32 / warps_across * fragments_down * side;
  const int warp_col = threadIdx.x / 32 % warps_across * fragments_across * side;

  Sums sums[fragments_down][fragments_across];
  for (auto& line : sums) {
    for (Sums& fragment : line) wmma::fill_fragment(fragment, 0);
  }
  for (int first = 0; first < a.row_chunks; first += depth / chunk_values) {
    fill_tile(a_tile, a, corner.top, first);
    fill_tile(b_tile, b, corner.left, first);
    __syncthreads();
    for (int step = 0; step < depth; step += side) {
      // The rows of our b are the columns of the matrix that multiplies.
      wmma::fragment<wmma::matrix_b, side, side, side, T, wmma::col_major>
          b_parts[fragments_across];
      for (int x = 0; x < fragments_across; ++x) {
        wmma::load_matrix_sync(b_parts[x], &b_tile[warp_col + x * side][step], pitch);
      }
      for (int y = 0; y < fragments_down; ++y) {
        wmma::fragment<wmma::matrix_a, side, side, side, T, wmma::row_major> a_part;
        wmma::load_matrix_sync(a_part, &a_tile[warp_row + y * side][step], pitch);
        for (int x = 0; x < fragments_across; ++x)
          wmma::mma_sync(sums[y][x], a_part, b_parts[x], sums[y][x]);
      }
    }
    __syncthreads();
  }

#pragma unroll
  for (int y = 0; y < fragments_down; ++y) {
#pragma unroll
    for (int x = 0; x < fragments_across; ++x) {
      store_sums(sums[y][x], c, a.rows, b.rows, corner.top + warp_row + y * side,
                 corner.left + warp_col + x * side);
    }
  }
}

template <class T>
void launch(const T* a, const T* b, T* c, int m, int n, int k) {
  const AlignedOperands operands(a, b, m, n, k);
  if (!operands) return;
  const int tiles = tiles_along(m, tile_size) * tiles_along(n, tile_size);
  with_wmma<<<tiles, 32 * warps>>>(operands.a, operands.b, c);
}

}  // namespace wmma_product
