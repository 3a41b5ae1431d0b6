// One more warp, the producer, does nothing but ask for slices. The consumers only multiply, and no
// longer wait for each other.
#include "../steps.h"
#include "warpgroup_tile.h"

namespace {

constexpr int threads = 32 * (consumer_warps + 1);

__global__ void __launch_bounds__(threads, 1)
    specialised(const __grid_constant__ Product product, Bf16* c) {
  auto& ring = in_shared_memory<Ring<1>>();
  ring.set_up();
  const Corner corner = corner_of(blockIdx.x, product.n, tile_rows, tile_cols);

  if (warp_index() < consumer_warps) {
    WarpgroupTile tile;
    unsigned turn = 0;
    tile.consume(ring, turn, product.slices);
    tile.store(c, product.m, product.n, corner);
  } else if (threadIdx.x % 32 == 0) {
    for (int slice = 0; slice < product.slices; ++slice) ring.fill(slice, product, corner, slice);
  }
}

}  // namespace

void product_specialised(const Bf16* a, const Bf16* b, Bf16* c, int m, int n, int k) {
  const AlignedOperands operands(a, b, m, n, k);
  if (!operands) return;
  const int tiles = tiles_along(m, tile_rows) * tiles_along(n, tile_cols);
  cudaFuncSetAttribute(specialised, cudaFuncAttributeMaxDynamicSharedMemorySize, sizeof(Ring<1>));
  specialised<<<tiles, threads, sizeof(Ring<1>)>>>(describe(operands), c);
}
