// One kernel, which uses each tile of scores at once and never stores it. A warp has one query.
#include <cuda_bf16.h>

#include "attention.h"
#include "chapters/07_fast_sgemm/steps/tiles.h"
#include "chapters/15_softmax/steps/reduce.h"

namespace {

constexpr int tile_queries = 16;
constexpr int tile_keys = warp_size;

template <int Width>
__global__ void fused(Attention problem) {
  __shared__ float q[tile_queries][Width];
  __shared__ float k[tile_keys][Width + 1];  // Padded, since each lane reads a row of its own.
  __shared__ float v[tile_keys][Width];
  const int tiles = tiles_along(problem.queries, tile_queries);
  const int head = blockIdx.x / tiles;
  const int query = blockIdx.x % tiles * tile_queries + threadIdx.y;
  const int lane = threadIdx.x;
  const size_t place = problem.query_place(head, min(query, problem.queries - 1));
  for (int col = lane; col < Width; col += warp_size) q[threadIdx.y][col] = problem.q[place + col];

  float largest = Max::nothing;
  float total = 0;
  float sums[Width / warp_size] = {};
  for (int first = 0; first < problem.keys; first += tile_keys) {
    for (int row = threadIdx.y; row < tile_keys; row += tile_queries) {
      const size_t from = problem.key_place(head, min(first + row, problem.keys - 1));
      for (int col = lane; col < Width; col += warp_size) {
        k[row][col] = problem.k[from + col];
        v[row][col] = problem.v[from + col];
      }
    }
    __syncthreads();

    // Each lane scores one key.
    float score = 0;
    for (int col = 0; col < Width; ++col) score += q[threadIdx.y][col] * k[lane][col];
    score = first + lane < problem.keys_seen_by(query) ? score * problem.scale : -INFINITY;

    const float larger = fmaxf(largest, reduce_lanes(score, Max()));
    const float correction = expf(largest - larger);
    const float weight = expf(score - larger);
    largest = larger;
    total = total * correction + reduce_lanes(weight, Sum());

    // Each lane adds up its own columns of the values.
    for (float& sum : sums) sum *= correction;
    for (int key = 0; key < tile_keys; ++key) {
      const float of_key = __shfl_sync(all_lanes, weight, key);
      for (int x = 0; x < Width / warp_size; ++x) sums[x] += of_key * v[key][x * warp_size + lane];
    }
    __syncthreads();
  }
  for (int x = 0; x < Width / warp_size && query < problem.queries; ++x)
    problem.out[place + x * warp_size + lane] = total == 0 ? 0 : sums[x] / total;
}

}  // namespace

void attention_fused(const Attention& problem) {
  const int blocks = problem.heads * tiles_along(problem.queries, tile_queries);
  with_width(problem, [&](auto width) {
    fused<width><<<blocks, dim3(warp_size, tile_queries), 0, problem.stream>>>(problem);
  });
}
