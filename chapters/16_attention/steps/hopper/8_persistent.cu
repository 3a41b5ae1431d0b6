// Step 7 with a block for each multiprocessor. Its producer runs on into the next tile of queries.
#include <algorithm>

#include "baton.h"
#include "warpgroup_rows.h"

namespace {

// Causal tiles grow longer down a head. So the list of tiles has a head's last and its first, then
// its last but one and its second, and so on. Each such pair costs about the same. Every other head
// is listed backwards, so that two middle tiles make a pair too.
template <class Block>
__device__ QueryTile listed_tile(const Attention& problem, int place) {
  const int tiles = Block::tiles_of(problem);
  const int head = place / tiles;
  const int rank = head % 2 == 0 ? place % tiles : tiles - 1 - place % tiles;
  return Block::tile_at(problem, head, rank % 2 == 0 ? tiles - 1 - rank / 2 : rank / 2);
}

// Neighbouring blocks work on one head at a time, and so find its keys in L2.
template <class Block, class Visit>
__device__ void for_each_tile(const Attention& problem, Visit visit) {
  const int count = problem.heads * Block::tiles_of(problem);
  unsigned query_turn = 0;
  for (int dealt = 0, each = 1; dealt < count; dealt += each * gridDim.x) {
    each = problem.is_causal && count - dealt > gridDim.x ? 2 : 1;
    const int first = dealt + each * blockIdx.x;
#pragma unroll 1
    for (int place = first; place < min(first + each, count); ++place)
      visit(listed_tile<Block>(problem, place), query_turn++);
  }
}

template <int Width, int Warpgroups>
__global__ void __launch_bounds__((Warpgroups + 1) * warpgroup_threads, 1)
    persistent(const __grid_constant__ MappedAttention in) {
  using Block = Stages<Width, Warpgroups>;
  auto& stages = in_shared_memory<Block>();
  unsigned turn = 0;
  const auto produce = [&] {
    for_each_tile<Block>(in.problem, [&](QueryTile tile, unsigned query_turn) {
      stages.load(in, tile, turn, query_turn);
    });
  };
  stages.share_out(produce, [&] {
    const Baton<Warpgroups> baton;
    for_each_tile<Block>(in.problem, [&](QueryTile tile, unsigned query_turn) {
      WarpgroupRows<Width, Warpgroups> rows(in.problem, tile);
      const auto& q = stages.queries.take(query_turn);
      rows.start_scoring(q, stages.keys.take(turn));
      ptx::wait_for_products<0>();
      stages.keys.release(turn);
      rows.weigh(tile.last_keys);
      rows.hand_over();
      const auto* v = &stages.values.take(turn);

      for (int first = tile.last_keys - tile_keys; first >= 0; first -= tile_keys) {
        const auto& k = stages.keys.take(++turn);
        baton.take();
        rows.start_scoring(q, k);
        rows.start_adding(*v);  // The tile before's.
        baton.pass();
        ptx::wait_for_products<1>();
        stages.keys.release(turn);

        rows.weigh(first);
        // Here, since ptxas cannot move the wait below up past take's loop, into the softmax.
        v = &stages.values.take(turn);
        ptx::wait_for_products<0>();
        stages.values.release(turn - 1);
        rows.hand_over();
      }
      stages.queries.release(query_turn);
      rows.start_adding(*v);
      ptx::wait_for_products<0>();
      stages.values.release(turn++);
      rows.store(stages, in.out, tile.head);
    });
  });
}

template <int Width, int Warpgroups>
void launch_persistent(const Attention& problem) {
  const int tiles = problem.heads * Stages<Width, Warpgroups>::tiles_of(problem);
  launch<Width, Warpgroups>(persistent<Width, Warpgroups>, std::min(tiles, count_multiprocessors()),
                            problem);
}

// Three warpgroups do half as much again as two, in 1.3 times as long. But their taller tiles waste
// more at a head's end, and along a causal head's diagonal.
bool gains_from_third_warpgroup(const Attention& problem) {
  if (problem.is_causal && problem.keys <= 1024) return false;
  return 1.3 * Stages<64, 3>::tiles_of(problem) < Stages<64, 2>::tiles_of(problem);
}

}  // namespace

void attention_persistent(const Attention& problem) {
  with_width(problem, [&](auto width) {
    gains_from_third_warpgroup(problem) ? launch_persistent<width, most_warpgroups<width>>(problem)
                                        : launch_persistent<width, 2>(problem);
  });
}
