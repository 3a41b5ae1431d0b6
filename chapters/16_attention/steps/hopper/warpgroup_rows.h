// One warpgroup's 64 queries: step 3's WarpRows, with wgmma. Its products return at once.
#pragma once

#include "../ampere/online_softmax.h"
#include "stages.h"

template <int Width, int Warpgroups = most_warpgroups<Width>>
struct WarpgroupRows {
  using Block = Stages<Width, Warpgroups>;
  using Queries = Boxes<Block::tile_queries, Width>;
  using Keys = Boxes<tile_keys, Width>;
  static constexpr int box_chunks = box_cols / chunk_values;

  const Attention& problem;
  int warp = warp_index();
  int top;  // This warp's first query.
  OnlineSoftmax softmax{problem};
  float scores[tile_keys / 8][4];
  unsigned weights[tile_keys / 16][4];
  float sums[Width / 8][4] = {};

  __device__ WarpgroupRows(const Attention& posed, QueryTile tile)
      : problem(posed), top(tile.top + warp * warp_rows) {}

  // scores = q * transpose(k).
  __device__ void start_scoring(const Queries& q, const Keys& k) {
    const std::uint64_t a = descriptor_of(q.chunks[0][warp / 4 * 64]);
    const std::uint64_t b = descriptor_of(k.chunks[0][0]);
    ptx::begin_products();
#pragma unroll
    for (int step = 0; step < Width / 16; ++step) {
      const auto offset = [&](int rows) { return step / 4 * rows * box_chunks + step % 4 * 2; };
      ptx::multiply_64xNx16(scores, a + offset(Block::tile_queries), b + offset(tile_keys),
                            step > 0);
    }
    ptx::commit_products();
  }

  // Once the scores have been waited for. `first` is their first key.
  __device__ void weigh(int first) {
    ptx::pin(scores);
    mask_tile(scores, problem, top, first);
    softmax.absorb(scores);
  }

  // Once the last values have been added, since that product reads the weights and writes the sums.
  __device__ void hand_over() {
    ptx::pin(sums);
    ptx::pin(scores);
    round_to_operand(scores, weights);
    scale_rows(sums, softmax.correction);
  }

  // sums += weights * v. A row of v may span two boxes, so the descriptor says how far apart they
  // are.
  __device__ void start_adding(const Keys& v) {
    const std::uint64_t b = descriptor_of(v.chunks[0][0]) | std::uint64_t{tile_keys * box_chunks}
                                                                << 16;
    ptx::pin(sums);
    ptx::begin_products();
#pragma unroll
    for (int step = 0; step < tile_keys / 16; ++step)
      ptx::multiply_64xNx16(sums, weights[step], b + 16 * step * box_chunks);
    ptx::commit_products();
  }

  // Chapter 08's epilogue, once the last product has been waited for.
  __device__ void store(Block& stages, const CUtensorMap& out, int head) {
    const bool is_leader = threadIdx.x % warp_size == 0;
    ptx::pin(sums);
    softmax.finish(sums);
    if (is_leader) ptx::wait_for_stores<0>();
    __syncwarp();  // The boxes are free again.
#pragma unroll
    for (int box = 0; box < Width / box_cols; ++box)
      pack(stages.staging[warp][box], &sums[box * box_chunks], box_cols);
    ptx::fence_for_async_proxy();
    __syncwarp();  // The boxes are full.
    if (!is_leader) return;
    for (int box = 0; box < Width / box_cols; ++box)
      ptx::store_box(&stages.staging[warp][box], out, head, top, box * box_cols);
    ptx::commit_stores();
  }
};
