// A ring of slices between the copy engine, which fills them, and the warps that multiply them.
#pragma once

#include "ptx.h"
#include "tensor_map.h"

constexpr int tile_rows = 128;
constexpr int tile_cols = 256;
constexpr int depth = box_cols;
constexpr int consumer_warps = 8;  // Two warpgroups, of 64 rows each.
constexpr int stages = 4;

// The swizzle goes by the address, and repeats every 8 rows. So a box starts on a multiple of 1024.
struct alignas(1024) Slice {
  Chunk a[tile_rows][depth / chunk_values];
  Chunk b[tile_cols][depth / chunk_values];
};

// What a kernel knows of its product. The maps must stay among its arguments, as __grid_constant__.
struct Product {
  CUtensorMap a;
  CUtensorMap b;
  int m;
  int n;
  int slices;
};

// Each block of a cluster loads an equal share of b's tile.
inline Product describe(const AlignedOperands& operands, int cluster_blocks = 1) {
  return {tensor_map(operands.a, tile_rows), tensor_map(operands.b, tile_cols / cluster_blocks),
          operands.a.rows, operands.b.rows,
          tiles_along(operands.a.row_chunks, depth / chunk_values)};
}

// Both sides count the slices that they have handled. A `turn` picks the stage, and the parity of
// the laps so far picks the barrier's phase.
template <int ClusterBlocks>
struct Ring {
  Slice slices[stages];
  ptx::Barrier full[stages];   // The producer has arrived, and the bytes have landed.
  ptx::Barrier empty[stages];  // Every consumer warp in the cluster has finished with it.

  // All the threads of the cluster call this first.
  __device__ void set_up() {
    if (threadIdx.x < stages) {
      ptx::set_up(full[threadIdx.x], 1);
      ptx::set_up(empty[threadIdx.x], consumer_warps * ClusterBlocks);
      ptx::show_writes_to_engine();
    }
    ptx::sync_cluster();
  }

  // For one thread. The blocks of a cluster have different rows of c, but the same columns.
  __device__ void fill(unsigned turn, const Product& product, Corner corner, int slice) {
    const int stage = turn % stages;
    // On the first lap this asks about the phase before the first, which counts as ended.
    wait(empty[stage], (turn / stages + 1) % 2);
    ptx::arrive_expecting(full[stage], sizeof(Slice));
    ptx::load_box(slices[stage].a, product.a, corner.top, slice * depth, full[stage]);
    if constexpr (ClusterBlocks == 1) {
      ptx::load_box(slices[stage].b, product.b, corner.left, slice * depth, full[stage]);
    } else {
      const int share = blockIdx.x % ClusterBlocks * (tile_cols / ClusterBlocks);
      ptx::load_box_into_all(slices[stage].b[share], product.b, corner.left + share, slice * depth,
                             full[stage], (1 << ClusterBlocks) - 1);
    }
  }

  // These two are for every consumer warp.
  __device__ const Slice& take(unsigned turn) {
    wait(full[turn % stages], turn / stages % 2);
    return slices[turn % stages];
  }
  __device__ void release(unsigned turn) {
    const int lane = threadIdx.x % 32;
    if (lane < ClusterBlocks) ptx::arrive_in_block(empty[turn % stages], lane);
  }

  __device__ static void wait(ptx::Barrier& barrier, int parity) {
    while (!ptx::has_ended(barrier, parity)) {
    }
  }
};

// The launch must give sizeof(T) bytes of dynamic shared memory.
template <class T>
__device__ T& in_shared_memory() {
  extern __shared__ __align__(1024) char shared_bytes[];
  return *reinterpret_cast<T*>(shared_bytes);
}
