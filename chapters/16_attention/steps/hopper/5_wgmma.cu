// Step 4 on wgmma, with a producer that asks TMA for the tiles. Each product is waited for at once.
#include "warpgroup_rows.h"

namespace {

template <int Width>
__global__ void __launch_bounds__(Stages<Width>::threads, 1)
    wgmma(const __grid_constant__ MappedAttention in) {
  auto& stages = in_shared_memory<Stages<Width>>();
  const QueryTile tile = stages.own_tile(in.problem);
  unsigned turn = 0;
  const auto produce = [&] { stages.load(in, tile, turn, 0); };
  stages.share_out(produce, [&] {
    WarpgroupRows<Width> rows(in.problem, tile);
    const auto& q = stages.queries.take(0);
    for (int first = tile.last_keys; first >= 0; first -= tile_keys, ++turn) {
      rows.start_scoring(q, stages.keys.take(turn));
      ptx::wait_for_products<0>();
      stages.keys.release(turn);

      rows.weigh(first);
      rows.hand_over();

      rows.start_adding(stages.values.take(turn));
      ptx::wait_for_products<0>();
      stages.values.release(turn);
    }
    rows.store(stages, in.out, tile.head);
  });
}

}  // namespace

void attention_wgmma(const Attention& problem) {
  with_width(problem, [&](auto width) {
    launch<width>(wgmma<width>, problem.heads * Stages<width>::tiles_of(problem), problem);
  });
}
