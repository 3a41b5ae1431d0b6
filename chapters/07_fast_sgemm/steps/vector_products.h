// A product with one column or one row needs no tile, since nothing of the matrix is used twice.
#pragma once

#include <cstdint>

#include "common/kernels/warp.h"
#include "tiles.h"

template <class Run>
constexpr int floats_in = 1;
template <>
inline constexpr int floats_in<float4> = 4;

constexpr int dot_threads = 256;
constexpr int dot_batch = 16;  // So many loads are on their way at once.

// b is one column. A block takes a row of a.
static __global__ void __launch_bounds__(dot_threads)
    row_dots(const float* a, const float* b, float* c, int k) {
  __shared__ float of_warps[dot_threads / warp_size];
  const float* const row = a + size_t(blockIdx.x) * k;
  float sum = 0;
  // The warps start on the row's cache lines, so no line is asked for twice.
  const int skew = reinterpret_cast<std::uintptr_t>(row) / sizeof(float) % warp_size;
  for (long long first = int(threadIdx.x) - skew; first < k; first += dot_batch * dot_threads) {
    float values[dot_batch];
#pragma unroll
    for (int turn = 0; turn < dot_batch; ++turn) {
      const long long step = first + turn * dot_threads;
      values[turn] = step >= 0 && step < k ? __ldcs(&row[step]) : 0;
    }
#pragma unroll
    for (int turn = 0; turn < dot_batch; ++turn) {
      const long long step = first + turn * dot_threads;
      if (step >= 0 && step < k) sum += values[turn] * __ldg(&b[step]);
    }
  }
  for (int distance = warp_size / 2; distance > 0; distance /= 2)
    sum += __shfl_down_sync(all_lanes, sum, distance);
  if (threadIdx.x % warp_size == 0) of_warps[threadIdx.x / warp_size] = sum;
  __syncthreads();  // Thread 0 is about to read every warp's sum.
  if (threadIdx.x != 0) return;
  for (int warp = 1; warp < dot_threads / warp_size; ++warp) sum += of_warps[warp];
  c[blockIdx.x] = sum;
}

constexpr int most_column_threads = 1024;

// a is one row. A block takes a strip of b's columns, with one Run of them for each threadIdx.x: a
// float or a float4. Its threadIdx.y take turns along k.
template <class Run>
__global__ void __launch_bounds__(most_column_threads, 1)
    column_dots(const float* a, const Run* b, float* c, int runs, int k) {
  constexpr int width = floats_in<Run>;
  constexpr int batch = width == 1 ? dot_batch : dot_batch / 2;
  __shared__ float of_warps[most_column_threads / warp_size][warp_size];
  const Run* const column = b + min(blockIdx.x * blockDim.x + threadIdx.x, runs - 1u);
  float sums[width] = {};
  for (unsigned first = threadIdx.y; first < k; first += batch * blockDim.y) {
    alignas(Run) float values[batch][width] = {};
    float factors[batch] = {};
#pragma unroll
    for (int turn = 0; turn < batch; ++turn) {
      const unsigned step = first + turn * blockDim.y;
      if (step >= k) continue;
      *reinterpret_cast<Run*>(values[turn]) = __ldcs(&column[size_t(step) * runs]);
      factors[turn] = __ldg(&a[step]);
    }
#pragma unroll
    for (int turn = 0; turn < batch; ++turn) {
      for (int x = 0; x < width; ++x) sums[x] += factors[turn] * values[turn][x];
    }
  }

  const unsigned thread = threadIdx.y * blockDim.x + threadIdx.x;
  for (int x = 0; x < width; ++x) {
    for (int distance = warp_size / 2; distance >= blockDim.x; distance /= 2)
      sums[x] += __shfl_down_sync(all_lanes, sums[x], distance);
    if (thread % warp_size < blockDim.x)
      of_warps[thread / warp_size][threadIdx.x * width + x] = sums[x];
  }
  __syncthreads();  // The first warp is about to read every warp's sums.
  const unsigned col = blockIdx.x * blockDim.x * width + thread;
  if (thread >= blockDim.x * width || col >= runs * width) return;
  float sum = 0;
  for (int warp = 0; warp < blockDim.x * blockDim.y / warp_size; ++warp)
    sum += of_warps[warp][thread];
  c[col] = sum;
}

// A strip is a cache line wide, or narrower if too few multiprocessors would have one.
template <class Run>
void launch_column_dots(const float* a, const float* b, float* c, int n, int k,
                        int multiprocessors) {
  constexpr int width = floats_in<Run>;
  int cols = 32;
  while (cols > 8 && 3 * n < 2 * cols * multiprocessors) cols /= 2;
  const int strips = tiles_along(n, cols);
  // Where there are many, smaller blocks leave a shorter tail.
  const int threads = most_column_threads / (strips > 2 * multiprocessors ? 2 : 1);
  column_dots<<<strips, dim3(cols / width, threads * width / cols)>>>(
      a, reinterpret_cast<const Run*>(b), c, n / width, k);
}
