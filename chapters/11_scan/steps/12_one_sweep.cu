// A pass reads the keys once. How many keys have each digit does not depend on their order, so one
// histogram at the start serves all four passes. The earlier tiles' share comes from a look-back.

#include "chapters/11_scan/steps/board.h"
#include "chapters/11_scan/steps/staged_tile.h"
#include "common/kernels/for_each_item.h"

namespace {

constexpr int counting_threads = passes * digit_values;

// totals[pass][digit] must start at 0. Each of those bins has 8 copies here, so the four passes
// together fill the 32 banks. Four lanes share a copy, but never count for the same pass at once.
__global__ void count_all_digits(const unsigned* keys, unsigned* totals, size_t count) {
  constexpr int copies = warp_size / passes;
  __shared__ unsigned own[digit_values][warp_size];
  const int lane = threadIdx.x % warp_size;
  for (int digit = threadIdx.x / warp_size; digit < digit_values;
       digit += counting_threads / warp_size)
    own[digit][lane] = 0;
  __syncthreads();  // Nobody may count into a bin that has yet to be cleared.

  for_each_item(keys, count, [&](unsigned key) {
#pragma unroll
    for (int turn = 0; turn < passes; ++turn) {
      const int bank = (lane + turn * copies) % warp_size;
      atomicAdd(&own[digit_of(key, bank / copies)][bank], 1);
    }
  });
  __syncthreads();  // Nobody may pass on a bin that is still growing.

  const int pass = threadIdx.x / digit_values;
  const int digit = threadIdx.x % digit_values;
  unsigned sum = 0;
  for (int turn = 0; turn < copies; ++turn)
    sum += own[digit][pass * copies + (lane + turn) % copies];
  if (sum > 0) atomicAdd(&totals[threadIdx.x], sum);
}

// Each thread has a slot on the board for its own digit, in each tile.
__device__ size_t slot_of(int tile) { return size_t(tile) * digit_values + threadIdx.x; }

// Adds up this thread's digit in the tiles before this one. It asks for several statuses before it
// looks at any, so that their trips to L2 overlap. Tile 0 posts only a running total.
__device__ unsigned add_earlier_runs(Board board, int tile) {
  constexpr int window = 4;
  unsigned sum = 0;
  for (int nearest = tile - 1;; nearest -= window) {
    Status seen[window];
#pragma unroll
    for (int back = 0; back < window; ++back)
      seen[back] = board.peek(slot_of(max(nearest - back, 0)));
#pragma unroll
    for (int back = 0; back < window; ++back) {
      if (seen[back].known == Known::nothing) seen[back] = board.wait_for(slot_of(nearest - back));
      sum += seen[back].sum;
      if (seen[back].known == Known::running_total) return sum;
    }
  }
}

__global__ void __launch_bounds__(StagedTile::block_size, StagedTile::blocks_per_multiprocessor)
    sweep(const unsigned* in, const unsigned* totals, unsigned* out, size_t count, int pass,
          Board board) {
  __shared__ StagedTile staged;
  const int tile = board.take_tile();
  const Run run = staged.stage(in, count, tile, pass, [&](unsigned length) {
    if (tile > 0) board.post(slot_of(tile), {Known::own_total, length});
  });
  // Before the first tile come all the keys with smaller digits.
  const unsigned destination =
      tile == 0 ? block_scan<digit_values>(totals[pass * digit_values + threadIdx.x]).before
                : add_earlier_runs(board, tile);
  board.post(slot_of(tile), {Known::running_total, destination + run.length});
  staged.store(out, count, tile, pass, run, destination);
}

}  // namespace

void sort_one_sweep(const unsigned* keys, unsigned* sorted, size_t count) {
  const size_t tiles = (count + StagedTile::size - 1) / StagedTile::size;
  const Workspace<unsigned> totals(counting_threads);
  if (totals.data() == nullptr) return;
  cudaMemsetAsync(totals.data(), 0, counting_threads * sizeof(unsigned));
  count_all_digits<<<blocks_to_fill(count / 4, counting_threads), counting_threads>>>(
      keys, totals.data(), count);
  // One board holds a part for each pass. On a short list, a clearing costs a quarter of a pass.
  const size_t slots = tiles * digit_values;
  with_board(passes * slots, side_by_side, [&](Board all) {
    for_each_digit(keys, sorted, count, [&](const unsigned* in, unsigned* out, int pass) {
      const Board part{all.tiles_taken + pass, all.statuses + pass * slots, side_by_side};
      sweep<<<tiles, StagedTile::block_size>>>(in, totals.data(), out, count, pass, part);
    });
  });
}
