// The same, fed by asynchronous copies. Before Hopper, this is how the libraries do it.
#include "../steps.h"
#include "ring.h"
#include "warp_tile.h"

namespace {

__global__ void __launch_bounds__(threads, 2) async_copies(Operand a, Operand b, Bf16* c) {
  const Corner corner = corner_of(blockIdx.x, b.rows, tile_size, tile_size);
  WarpTile tile;
  for_each_slice(a, b, corner, [&](const RingSlice& slice) { tile.multiply(slice); });
  tile.store(c, a.rows, b.rows, corner);
}

}  // namespace

void product_async_copies(const Bf16* a, const Bf16* b, Bf16* c, int m, int n, int k) {
  const AlignedOperands operands(a, b, m, n, k);
  if (!operands) return;
  cudaFuncSetAttribute(async_copies, cudaFuncAttributeMaxDynamicSharedMemorySize, ring_bytes);
  async_copies<<<tiles_of(m, n), threads, ring_bytes>>>(operands.a, operands.b, c);
}
