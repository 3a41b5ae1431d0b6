// Two blocks, one above the other, need the same tile of b. As a cluster, each loads half of it
// into the shared memory of both, which takes a third off what they read from L2.
#include "../steps.h"
#include "persistent.h"

namespace {

constexpr int cluster_blocks = 2;

__global__ void __cluster_dims__(cluster_blocks) __launch_bounds__(threads, 1)
    clustered(const __grid_constant__ Product product, const __grid_constant__ Output output) {
  multiply_tiles<cluster_blocks>(product, output);
}

}  // namespace

void product_clustered(const Bf16* a, const Bf16* b, Bf16* c, int m, int n, int k) {
  launch_persistent<cluster_blocks>(clustered, a, b, c, m, n, k);
}
