// FP16 is the format that every tensor core takes, a T4's included.
#include <cuda_fp16.h>

#include "steps.h"
#include "wmma_product.h"

void product_wmma_fp16(const __half* a, const __half* b, __half* c, int m, int n, int k) {
  wmma_product::launch(a, b, c, m, n, k);
}
