// Step 8's stages, between a producer that fills them and the consumers that multiply them.
#pragma once

#include "k_tile.h"
#include "ptx.h"

// Both sides count the k-tiles that they have handled. That `turn` picks the stage, and whether the
// laps so far are odd or even picks the barrier's phase.
template <int Rows, int Cols, int Stages, class Tile = KTile<Rows, Cols>>
struct Pipeline {
  static constexpr int rows = Rows;
  static constexpr int cols = Cols;
  static constexpr int consumer_warps = Rows / 16;

  Tile k_tiles[Stages];
  ptx::Barrier full[Stages];   // The producer has arrived, and the bytes have landed.
  ptx::Barrier empty[Stages];  // Every consumer warp has finished with it.

  // Every thread calls this first. In a cluster, a stage is empty once all the blocks say so.
  __device__ void set_up(int cluster_blocks = 1, int producers = 1) {
    if (threadIdx.x < Stages) {
      ptx::set_up(full[threadIdx.x], producers);
      ptx::set_up(empty[threadIdx.x], consumer_warps * cluster_blocks);
      ptx::publish_barriers();
    }
    __syncthreads();
    if (cluster_blocks > 1) ptx::sync_cluster();
  }

  struct Stage {
    Tile& k_tile;
    ptx::Barrier& full;
  };

  // For a producer: waits until the stage is empty.
  __device__ Stage wait_for_room(unsigned turn) {
    // On the first lap this asks about the phase before the first, which counts as ended.
    ptx::wait(empty[turn % Stages], (turn / Stages + 1) % 2);
    return {k_tiles[turn % Stages], full[turn % Stages]};
  }

  // The same, and it announces the bytes that TMA will bring.
  __device__ Stage claim(unsigned turn, int bytes = sizeof(Tile)) {
    const Stage stage = wait_for_room(turn);
    ptx::arrive_expecting(stage.full, bytes);
    return stage;
  }

  // For a producer, at the end. A block's shared memory ends with it, so it must stay until the
  // other blocks of its cluster have made their last arrivals there.
  __device__ void drain(unsigned turn) {
    for (int stage = 0; stage < Stages; ++stage) wait_for_room(turn + stage);
  }

  // These two are for every consumer warp.
  __device__ const Tile& take(unsigned turn) {
    ptx::wait(full[turn % Stages], turn / Stages % 2);
    return k_tiles[turn % Stages];
  }
  __device__ void release(unsigned turn, int cluster_blocks = 1) {
    const int lane = threadIdx.x % 32;
    if (lane < cluster_blocks) ptx::arrive_in_block(empty[turn % Stages], lane);
  }
};
