// Step 7 with a block for each multiprocessor. Its producer runs on into the next tile of queries.
#include <algorithm>

#include "baton.h"
#include "warpgroup_rows.h"

namespace {

// Causal tiles grow longer down a head, so the first goes with the last, the second with the last
// but one, and so on. All such pairs cost about the same.
template <int Width>
__host__ __device__ int shares_of_head(const Attention& problem, int multiprocessors) {
  const int tiles = Stages<Width>::tiles_of(problem);
  return problem.is_causal && tiles * problem.heads > multiprocessors ? (tiles + 1) / 2 : tiles;
}

// Neighbouring blocks work on one head at a time, and so find its keys in L2.
template <int Width, class Visit>
__device__ void for_each_tile(const Attention& problem, Visit visit) {
  const int tiles = Stages<Width>::tiles_of(problem);
  const int shares = shares_of_head<Width>(problem, gridDim.x);
  unsigned query_turn = 0;
  for (int share = blockIdx.x; share < shares * problem.heads; share += gridDim.x) {
    const int partner = share % shares;
    for (int index = tiles - 1 - partner;; index = partner) {
      visit(Stages<Width>::tile_at(problem, share / shares, index), query_turn++);
      if (shares == tiles || index == partner) break;
    }
  }
}

template <int Width>
__global__ void __launch_bounds__(Stages<Width>::threads, 1)
    persistent(const __grid_constant__ MappedAttention in) {
  auto& stages = in_shared_memory<Stages<Width>>();
  unsigned turn = 0;
  const auto produce = [&] {
    for_each_tile<Width>(in.problem, [&](QueryTile tile, unsigned query_turn) {
      stages.load(in, tile, turn, query_turn);
    });
  };
  stages.share_out(produce, [&] {
    const Baton<Stages<Width>::warpgroups> baton;
    for_each_tile<Width>(in.problem, [&](QueryTile tile, unsigned query_turn) {
      WarpgroupRows<Width> rows(in.problem, tile);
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

}  // namespace

void attention_persistent(const Attention& problem) {
  with_width(problem, [&](auto width) {
    const int multiprocessors = count_multiprocessors();
    const int shares = problem.heads * shares_of_head<width>(problem, multiprocessors);
    launch<width>(persistent<width>, std::min(shares, multiprocessors), problem);
  });
}
