// The copy engine fills the slices, and wgmma multiplies them where they lie. No value of a or b
// passes through a register, and no thread works out its address.
#include "../steps.h"
#include "warpgroup_tile.h"

namespace {

constexpr int threads = 32 * consumer_warps;

__global__ void __launch_bounds__(threads, 1)
    wgmma(const __grid_constant__ Product product, Bf16* c) {
  auto& ring = in_shared_memory<Ring<1>>();
  ring.set_up();
  const Corner corner = corner_of(blockIdx.x, product.n, tile_rows, tile_cols);

  const auto fetch = [&](int slice) {
    if (threadIdx.x == 0 && slice < product.slices) ring.fill(slice, product, corner, slice);
    __syncwarp();
  };
  for (int slice = 0; slice < stages; ++slice) fetch(slice);

  WarpgroupTile tile;
  for (int slice = 0; slice < product.slices; ++slice) {
    tile.start_multiplying(ring.take(slice), slice == 0);
    tile.finish_multiplying();
    ring.release(slice);
    fetch(slice + stages);
  }
  tile.store(c, product.m, product.n, corner);
}

}  // namespace

void product_wgmma(const Bf16* a, const Bf16* b, Bf16* c, int m, int n, int k) {
  const AlignedOperands operands(a, b, m, n, k);
  if (!operands) return;
  const int tiles = tiles_along(m, tile_rows) * tiles_along(n, tile_cols);
  cudaFuncSetAttribute(wgmma, cudaFuncAttributeMaxDynamicSharedMemorySize, sizeof(Ring<1>));
  wgmma<<<tiles, threads, sizeof(Ring<1>)>>>(describe(operands), c);
}
