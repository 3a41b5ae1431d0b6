// The main loop of steps 6 and 7. Shared memory is a ring of slices: one is being multiplied, while
// the copies of the next ones are on their way.
#pragma once

#include "register_tile.h"
#include "slice_loader.h"

template <class Tiling, bool IsAligned>
__device__ void multiply(const float* a, const float* b, int m, int n, int k, Job job,
                         RegisterTile<Tiling, IsAligned>& tile) {
  constexpr int depth = Tiling::depth;
  constexpr int stages = Tiling::stages;
  __shared__ typename Tiling::Slice ring[stages];
  SliceLoader<Tiling, IsAligned> loader(a, b, m, n, k, job);

  // Fill all the stages but one. The short slice goes first, so that all the later ones are whole.
  int to_copy = job.length;
#pragma unroll 1
  for (int stage = 0; stage < stages - 1; ++stage) {
    const int steps = to_copy % depth != 0 ? to_copy % depth : min(to_copy, depth);
    loader.start(ring[stage], steps);
    __pipeline_commit();
    to_copy -= steps;
  }

  auto* reading = &ring[0];
  auto* spare = &ring[stages - 1];
  const auto turn_ring = [&] {
    spare = reading;
    reading = reading == &ring[stages - 1] ? &ring[0] : reading + 1;
  };
  for (; to_copy > 0; to_copy -= depth) {
    __pipeline_wait_prior(stages - 2);  // This thread's part of the oldest slice has landed.
    __syncthreads();  // So has everybody's, and nobody is still reading the spare stage.
#pragma unroll
    for (int step = 0; step < depth; ++step) {
      const auto values = tile.load(*reading, step);
      // Not at once, or the copies would hold up the loads that every warp needs after the barrier.
      if (step == 3) loader.start(*spare, depth);
      tile.advance(values);
    }
    __pipeline_commit();
    turn_ring();
  }

  // Nothing is left to copy, so use up what the ring holds, and then what the registers do.
  __pipeline_wait_prior(0);
  __syncthreads();
#pragma unroll 1
  for (int stage = 0; stage < stages - 1; ++stage) {
#pragma unroll 2
    for (int step = 0; step < depth; ++step) tile.advance(tile.load(*reading, step));
    turn_ring();
  }
  tile.advance({});
}
