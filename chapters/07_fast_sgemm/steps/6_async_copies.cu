// Slices go from global to shared memory by themselves, and never pass through registers. The
// registers then hold twice as many sums. Before compute capability 8.0, these are plain copies.
#include "pipeline.h"

namespace {

using Wide = Tiling<128, 256, /*ThreadRows=*/8, /*ThreadCols=*/16, /*Depth=*/8, /*Stages=*/3>;

template <bool IsAligned>
__global__ void __launch_bounds__(Wide::threads, Wide::residents)
    async_copies(const float* a, const float* b, float* c, int m, int n, int k) {
  const Corner corner = corner_of(blockIdx.x, n, Wide::rows, Wide::cols);
  RegisterTile<Wide, IsAligned> tile;
  multiply(a, b, m, n, k, Job{corner, 0, k}, tile);
  tile.store(c + size_t(corner.top) * n + corner.left, n, m - corner.top, n - corner.left);
}

}  // namespace

void matmul_async_copies(const float* a, const float* b, float* c, int m, int n, int k) {
  const int tiles = tiles_along(m, Wide::rows) * tiles_along(n, Wide::cols);
  const auto kernel = has_aligned_rows(b, c, n) ? async_copies<true> : async_copies<false>;
  kernel<<<tiles, Wide::threads>>>(a, b, c, m, n, k);
}
