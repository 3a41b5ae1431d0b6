// The formula as it is written: one product, a softmax, and another product. The scores lie in
// memory.
#include <cuda_bf16.h>

#include "attention.h"
#include "chapters/07_fast_sgemm/steps/tiles.h"
#include "chapters/15_softmax/steps/steps.h"
#include "common/kernels/workspace.h"

namespace {

constexpr int tile_size = 16;

// This block's head, and this thread's cell of its rows x cols outputs.
struct Place {
  int head, top, left, row, col;

  __device__ Place(int rows, int cols) {
    const int tiles = tiles_along(rows, tile_size) * tiles_along(cols, tile_size);
    const Corner corner = corner_of(blockIdx.x % tiles, cols, tile_size, tile_size);
    head = blockIdx.x / tiles;
    top = corner.top;
    left = corner.left;
    row = top + threadIdx.y;
    col = left + threadIdx.x;
  }
};

// Chapter 03's tiled product. fill(first, a, b) puts this thread's cell in each operand's next
// tile.
template <class Fill>
__device__ float tiled_product(int length, Fill fill) {
  __shared__ float a[tile_size][tile_size + 1];
  __shared__ float b[tile_size][tile_size + 1];
  float sum = 0;
  for (int first = 0; first < length; first += tile_size) {
    fill(first, a, b);
    __syncthreads();
    for (int step = 0; step < tile_size; ++step) sum += a[threadIdx.y][step] * b[step][threadIdx.x];
    __syncthreads();
  }
  return sum;
}

__global__ void score(Attention problem, float* scores) {
  const Place at(problem.queries, problem.keys);
  const int query = min(at.row, problem.queries - 1);
  const int key = min(at.left + int(threadIdx.y), problem.keys - 1);
  const float sum = tiled_product(problem.width, [&](int first, auto& a, auto& b) {
    a[threadIdx.y][threadIdx.x] =
        problem.q[problem.query_place(at.head, query) + first + threadIdx.x];
    b[threadIdx.x][threadIdx.y] = problem.k[problem.key_place(at.head, key) + first + threadIdx.x];
  });
  if (at.row >= problem.queries || at.col >= problem.keys) return;
  scores[(size_t(at.head) * problem.queries + at.row) * problem.keys + at.col] =
      at.col < problem.keys_seen_by(at.row) ? sum * problem.scale : -INFINITY;
}

__global__ void add_values(Attention problem, const float* weights) {
  const Place at(problem.queries, problem.width);
  weights += (size_t(at.head) * problem.queries + min(at.row, problem.queries - 1)) * problem.keys;
  const float sum = tiled_product(problem.keys, [&](int first, auto& a, auto& b) {
    const int across = first + threadIdx.x;
    const int down = first + threadIdx.y;
    a[threadIdx.y][threadIdx.x] = across < problem.keys ? weights[across] : 0;
    b[threadIdx.y][threadIdx.x] =
        down < problem.keys ? float(problem.v[problem.key_place(at.head, down) + at.col]) : 0;
  });
  if (at.row < problem.queries) problem.out[problem.query_place(at.head, at.row) + at.col] = sum;
}

}  // namespace

void attention_three_kernels(const Attention& problem) {
  const int rows = problem.heads * problem.queries;
  const Workspace<float> scores(size_t(rows) * problem.keys);
  if (scores.data() == nullptr) return;
  const dim3 block(tile_size, tile_size);
  const int tile_rows = problem.heads * tiles_along(problem.queries, tile_size);
  score<<<tile_rows * tiles_along(problem.keys, tile_size), block>>>(problem, scores.data());
  softmax_online(scores.data(), scores.data(), rows, problem.keys);
  add_values<<<tile_rows * problem.width / tile_size, block>>>(problem, scores.data());
}
