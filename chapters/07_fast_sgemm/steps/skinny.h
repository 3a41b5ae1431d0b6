// Tiles for a product with few rows or few columns. Each value that is loaded is then used only a
// few times, so what matters is how well the large operand streams in. Here a is not transposed on
// its way to shared memory, so it too can go 16 bytes at a time, in long runs.
#pragma once

#include <cuda_pipeline.h>

#include "tiling.h"

// A warp is 32 / LanesAcross lanes high. BlocksPerSm is what registers and shared memory allow.
template <int Rows, int Cols, int ThreadRows, int ThreadCols, int LanesAcross, int Depth,
          int Stages, int BlocksPerSm>
class SkinnyTile {
 public:
  static constexpr int rows = Rows;
  static constexpr int cols = Cols;
  static constexpr int depth = Depth;
  static constexpr int threads = rows / ThreadRows * (cols / ThreadCols);
  static constexpr int blocks_per_sm = BlocksPerSm;

  static constexpr int shared_bytes() { return Stages * sizeof(KTile); }

  __device__ void multiply(const float* a, const float* b, int m, int n, int k, Job job) {
    __shared__ KTile pipeline[Stages];
    const bool is_a_aligned = k % 4 == 0 && is_aligned(a);
    const bool is_b_aligned = n % 4 == 0 && is_aligned(b);
    a += size_t(job.corner.top) * k + job.first_k;
    b += size_t(job.first_k) * n + job.corner.left;
    const auto start = [&](int k_tile) {
      const int first = k_tile * Depth;
      if (first < job.length) {
        KTile& to = pipeline[k_tile % Stages];
        const int left = job.length - first;
        copy<Depth>(to.a, {a + first, k, m - job.corner.top, left}, is_a_aligned);
        copy<cols>(to.b, {b + size_t(first) * n, n, left, n - job.corner.left}, is_b_aligned);
      }
      __pipeline_commit();
    };

#pragma unroll 1
    for (int k_tile = 1 - Stages; k_tile * Depth < job.length; ++k_tile) {
      if (k_tile >= 0) {
        __pipeline_wait_prior(Stages - 2);
        __syncthreads();  // This k-tile is full, and everybody has finished with the one before.
      }
      start(k_tile + Stages - 1);
      if (k_tile >= 0) add_products(pipeline[k_tile % Stages]);
    }
  }

  // Stores the sums that lie within `height` and `width` of the tile's corner.
  __device__ void store(float* corner, int pitch, int height, int width) const {
#pragma unroll
    for (int y = 0; y < ThreadRows; ++y) {
#pragma unroll
      for (int x = 0; x < ThreadCols; x += 4) {
        if (row(y) < height)
          store_float4(corner + size_t(row(y)) * pitch, 1, width, 0, col(x), &sums_[y][x]);
      }
    }
  }

 private:
  static constexpr int lanes_high = 32 / LanesAcross;
  static constexpr int warps_across = cols / (LanesAcross * ThreadCols);

  struct alignas(16) KTile {
    float a[rows][Depth + 4];  // Padded, so that neighbouring rows start in different banks.
    float b[Depth][cols];
  };

  // What is left of a matrix, from some corner on.
  struct Source {
    const float* corner;
    int pitch;
    int height;
    int width;
  };

  template <int Floats, int Width, int Height, int Pitch>
  __device__ static void copy_in_runs(float (&to)[Height][Pitch], Source from) {
    constexpr int runs = Width / Floats;
    // The usual case needs no guards, and each thread keeps to its own column.
    if constexpr (threads % runs == 0 && Height * runs % threads == 0) {
      if (from.height >= Height && from.width >= Width) {
        const int y = threadIdx.x / runs;
        const int x = threadIdx.x % runs * Floats;
        const float* const first = &from.corner[size_t(y) * from.pitch + x];
#pragma unroll
        for (int down = 0; down < Height; down += threads / runs)
          __pipeline_memcpy_async(&to[y + down][x], first + size_t(down) * from.pitch, 4 * Floats);
        return;
      }
    }
#pragma unroll 4
    for (int first = 0; first < Height * runs; first += threads) {
      const unsigned index = first + threadIdx.x % threads;
      const int y = index / runs;
      const int x = index % runs * Floats;
      if (y >= Height) continue;
      if (y < from.height && x < from.width) {
        __pipeline_memcpy_async(&to[y][x], &from.corner[size_t(y) * from.pitch + x], 4 * Floats);
      } else if constexpr (Floats == 4) {
        float4_at(&to[y][x]) = {};
      } else {
        to[y][x] = 0;
      }
    }
  }

  template <int Width, class Tile>
  __device__ static void copy(Tile& to, Source from, bool has_aligned_rows) {
    has_aligned_rows ? copy_in_runs<4, Width>(to, from) : copy_in_runs<1, Width>(to, from);
  }

  // Of this thread's sums, in the tile.
  __device__ static int row(int y) {
    return (threadIdx.x / 32 / warps_across * ThreadRows + y) * lanes_high +
           threadIdx.x % 32 / LanesAcross;
  }
  __device__ static int col(int x) {
    return (threadIdx.x / 32 % warps_across * ThreadCols + x) * LanesAcross +
           threadIdx.x % LanesAcross * 4;
  }

  // A float4 of a holds four steps of one row, where in step 3 it held one step of four rows.
  __device__ void add_products(const KTile& k_tile) {
#pragma unroll 2
    for (int first = 0; first < Depth; first += 4) {
      alignas(16) float a[ThreadRows][4];
#pragma unroll
      for (int y = 0; y < ThreadRows; ++y) float4_at(a[y]) = float4_at(&k_tile.a[row(y)][first]);
#pragma unroll
      for (int step = 0; step < 4; ++step) {
        alignas(16) float b[ThreadCols];
#pragma unroll
        for (int x = 0; x < ThreadCols; x += 4)
          float4_at(&b[x]) = float4_at(&k_tile.b[first + step][col(x)]);
#pragma unroll
        for (int y = 0; y < ThreadRows; ++y) {
#pragma unroll
          for (int x = 0; x < ThreadCols; ++x) sums_[y][x] += a[y][step] * b[x];
        }
      }
    }
  }

  float sums_[ThreadRows][ThreadCols]{};
};
