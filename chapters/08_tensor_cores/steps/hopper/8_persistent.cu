// One block for each multiprocessor, so the pipeline never drains between tiles.
#include "../steps.h"
#include "persistent.h"

namespace {

__global__ void __launch_bounds__(threads, 1)
    persistent(const __grid_constant__ Product product, const __grid_constant__ Output output) {
  multiply_tiles<1>(product, output);
}

}  // namespace

void product_persistent(const Bf16* a, const Bf16* b, Bf16* c, int m, int n, int k) {
  launch_persistent<1>(persistent, a, b, c, m, n, k);
}
