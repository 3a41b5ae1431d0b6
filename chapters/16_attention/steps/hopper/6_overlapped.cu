// Step 5, but the values run one tile behind the scores, so they are added during the softmax.
#include "warpgroup_rows.h"

namespace {

template <int Width>
__global__ void __launch_bounds__(Stages<Width>::threads, 1)
    overlapped(const __grid_constant__ MappedAttention in) {
  auto& stages = in_shared_memory<Stages<Width>>();
  const QueryTile tile = stages.own_tile(in.problem);
  unsigned turn = 0;
  const auto produce = [&] { stages.load(in, tile, turn, 0); };
  stages.share_out(produce, [&] {
    WarpgroupRows<Width> rows(in.problem, tile);
    const auto& q = stages.queries.take(0);
    rows.start_scoring(q, stages.keys.take(turn));
    ptx::wait_for_products<0>();
    stages.keys.release(turn);
    rows.weigh(tile.last_keys);
    rows.hand_over();
    const auto* v = &stages.values.take(turn);

    for (int first = tile.last_keys - tile_keys; first >= 0; first -= tile_keys) {
      const auto& k = stages.keys.take(++turn);
      rows.start_scoring(q, k);
      rows.start_adding(*v);  // The tile before's.
      ptx::wait_for_products<1>();
      stages.keys.release(turn);

      rows.weigh(first);
      // Here, since ptxas cannot move the wait below up past take's loop, into the softmax.
      v = &stages.values.take(turn);
      ptx::wait_for_products<0>();
      stages.values.release(turn - 1);
      rows.hand_over();
    }
    rows.start_adding(*v);
    ptx::wait_for_products<0>();
    rows.store(stages, in.out, tile.head);
  });
}

}  // namespace

void attention_overlapped(const Attention& problem) {
  with_width(problem, [&](auto width) {
    launch<width>(overlapped<width>, problem.heads * Stages<width>::tiles_of(problem), problem);
  });
}
