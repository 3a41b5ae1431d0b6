// The same kernel in BF16, which has FP32's range and 8 bits of precision, where FP16 has 11.
#include <cuda_bf16.h>

#include "../steps.h"
#include "../wmma_product.h"

void product_wmma(const Bf16* a, const Bf16* b, Bf16* c, int m, int n, int k) {
  wmma_product::launch(a, b, c, m, n, k);
}
