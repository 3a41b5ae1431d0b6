// The body of steps 8 and 9. A block stays on its multiprocessor and takes one tile after another,
// so its producer fetches the next tile's slices while its consumers send off the last one's sums.
#pragma once

#include <algorithm>

#include "outbox.h"

constexpr int threads = 32 * (consumer_warps + 1);

template <int ClusterBlocks>
struct BlockMemory {
  Outbox outboxes[consumer_warps];
  Ring<ClusterBlocks> ring;
};

// Calls `visit` with the corner of each of this block's tiles. Clusters go down a band of rows
// before they move right, so those that run together cover a square, and find each other's loads in
// L2.
template <int ClusterBlocks, class Visit>
__device__ void for_each_tile(int m, int n, Visit visit) {
  constexpr int cluster_rows = ClusterBlocks * tile_rows;
  constexpr int band = 2048 / cluster_rows;
  const int down = tiles_along(m, cluster_rows);
  const int across = tiles_along(n, tile_cols);
  for (int index = blockIdx.x / ClusterBlocks; index < down * across;
       index += gridDim.x / ClusterBlocks) {
    const int band_top = index / (band * across) * band;
    const int height = min(band, down - band_top);
    const int within = index - band_top * across;
    const int rank = blockIdx.x % ClusterBlocks;
    visit(Corner{(band_top + within % height) * cluster_rows + rank * tile_rows,
                 within / height * tile_cols});
  }
}

template <int ClusterBlocks>
__device__ void multiply_tiles(const Product& product, const Output& output) {
  auto& memory = in_shared_memory<BlockMemory<ClusterBlocks>>();
  memory.ring.set_up();
  const int warp = warp_index();
  unsigned turn = 0;

  if (warp < consumer_warps) {
    WarpgroupTile tile;
    for_each_tile<ClusterBlocks>(product.m, product.n, [&](Corner corner) {
      tile.consume(memory.ring, turn, product.slices);
      memory.outboxes[warp].send(tile, output, product.m, product.n,
                                 {corner.top + tile.warp_row(), corner.left});
    });
    ptx::wait_for_stores<0>();
  } else if (threadIdx.x % 32 == 0) {
    for_each_tile<ClusterBlocks>(product.m, product.n, [&](Corner corner) {
      for (int slice = 0; slice < product.slices; ++slice)
        memory.ring.fill(turn++, product, corner, slice);
    });
  }
  // A block's shared memory ends with it, and the other block may still be arriving at its
  // barriers.
  __syncwarp();
  ptx::sync_cluster();
}

template <int ClusterBlocks>
void launch_persistent(void (*kernel)(Product, Output), const void* a, const void* b,
                       __nv_bfloat16* c, int m, int n, int k) {
  const AlignedOperands operands(a, b, m, n, k);
  if (!operands) return;
  const int tiles = tiles_along(m, ClusterBlocks * tile_rows) * tiles_along(n, tile_cols);
  const int clusters = std::min(tiles, count_multiprocessors() / ClusterBlocks);
  constexpr int bytes = sizeof(BlockMemory<ClusterBlocks>);
  cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
  kernel<<<clusters * ClusterBlocks, threads, bytes>>>(describe(operands, ClusterBlocks),
                                                       describe_output(c, m, n));
}
