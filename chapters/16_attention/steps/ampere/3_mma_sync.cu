// Step 2 on the tensor cores. A warp has 16 queries, and their scores never leave its registers.
#include "warp_rows.h"

namespace {

constexpr int tile_queries = 64;
constexpr int tile_keys = 32;
constexpr int threads = 2 * tile_queries;

template <int Width>
__global__ void __launch_bounds__(threads, 3) mma_sync(Attention problem) {
  __shared__ KeyTile<tile_keys, Width> stages[2];
  const int tiles = tiles_along(problem.queries, tile_queries);
  const int head = blockIdx.x / tiles;
  const int block_top = blockIdx.x % tiles * tile_queries;
  const int end = problem.keys;
  const int top = block_top + threadIdx.x / warp_size * 16;

  start_copying<threads>(stages[0], problem, head, 0, end);
  WarpRows<tile_keys, Width> warp(problem.q + problem.query_place(head, top),
                                  problem.queries - top);
  OnlineSoftmax softmax(problem);
  for (int first = 0, stage = 0; first < end; first += tile_keys, stage ^= 1) {
    __pipeline_wait_prior(0);
    __syncthreads();  // This stage is full, and everybody has finished with the other.
    start_copying<threads>(stages[stage ^ 1], problem, head, first + tile_keys, end);

    warp.score(stages[stage].k);
    mask_tile(warp.scores, problem, top, first);
    softmax.absorb(warp.scores);
    scale_rows(warp.sums, softmax.correction);
    warp.add_values(stages[stage].v);
  }
  softmax.finish(warp.sums);
  warp.store(problem.out + problem.query_place(head, 0), problem.queries, top);
}

}  // namespace

void attention_mma_sync(const Attention& problem) {
  const int blocks = problem.heads * tiles_along(problem.queries, tile_queries);
  with_width(problem,
             [&](auto width) { mma_sync<width><<<blocks, threads, 0, problem.stream>>>(problem); });
}
