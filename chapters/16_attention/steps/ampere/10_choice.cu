// Picks a step from the shape.
#include "../attention.h"
#include "chapters/07_fast_sgemm/steps/tiles.h"
#include "common/kernels/workspace.h"

void attention(const Attention& problem, bool is_hopper) {
  constexpr int tile_queries = 128;
  const bool has_idle_rows = problem.queries <= 16;
  // The merge costs a launch, so a split must have a good many keys to share out.
  const bool has_idle_multiprocessors =
      problem.heads * tiles_along(problem.queries, tile_queries) < count_multiprocessors() / 4 &&
      problem.keys >= 2048;
  if (has_idle_rows || has_idle_multiprocessors) return attention_split_keys(problem);
  is_hopper ? attention_persistent(problem) : attention_skipping(problem);
}
