// One warpgroup's 64x256 sums.
#pragma once

#include <cuda_bf16.h>

#include "../store_sums.h"
#include "ring.h"

// wgmma reads its operands from shared memory by itself, and this tells it how they lie.
__device__ inline std::uint64_t descriptor_of(const Chunk* corner) {
  const std::uint64_t start = ptx::shared_address(corner) % (1 << 18) / sizeof(Chunk);
  constexpr std::uint64_t chunks_in_eight_rows = 1024 / sizeof(Chunk);
  constexpr std::uint64_t swizzled_in_128_bytes = 1;
  return start | chunks_in_eight_rows << 32 | swizzled_in_128_bytes << 62;
}

// The shuffle shows the compiler that all lanes agree. If it feared that a branch on this might
// part them, it would wait after every wgmma.
__device__ inline int warp_index() { return __shfl_sync(0xFFFFFFFF, threadIdx.x / 32, 0); }

struct WarpgroupTile {
  int first_row = warp_index() / 4 * 64;  // In the block's tile.
  float sums[tile_cols / 8][4];

  // Of this warp's 16 rows, in the block's tile.
  __device__ static int warp_row() { return threadIdx.x / 32 * 16; }

  // Returns at once. The slice must stay as it is until a wait has covered these products.
  __device__ void start_multiplying(const Slice& slice, bool is_first) {
    const std::uint64_t a = descriptor_of(slice.a[first_row]);
    const std::uint64_t b = descriptor_of(slice.b[0]);
    ptx::begin_products();
#pragma unroll
    for (int chunk = 0; chunk < depth / chunk_values; chunk += 2) {
      ptx::multiply_64x256x16(sums, a + chunk, b + chunk, !is_first || chunk > 0);
    }
    ptx::commit_products();
  }

  __device__ void finish_multiplying() {
    ptx::wait_for_products<0>();
#pragma unroll
    for (int cell = 0; cell < tile_cols / 2; ++cell) ptx::pin(sums[cell / 4][cell % 4]);
  }

  // A consumer's work on one tile. It starts each slice before it waits for the one before, so the
  // tensor cores always have something queued.
  template <class Ring>
  __device__ void consume(Ring& ring, unsigned& turn, int slices) {
    for (int slice = 0; slice < slices; ++slice, ++turn) {
      start_multiplying(ring.take(turn), slice == 0);
      ptx::wait_for_products<1>();
      if (slice > 0) ring.release(turn - 1);
    }
    finish_multiplying();
    ring.release(turn - 1);
  }

  __device__ void store(__nv_bfloat16* c, int m, int n, Corner corner) const {
#pragma unroll
    for (int x = 0; x < tile_cols / 8; ++x) {
      store_sums(sums[x], c, m, n, corner.top + warp_row(), corner.left + 8 * x);
    }
  }
};
