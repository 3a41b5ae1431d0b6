// cuBLAS is column-major, and to it a row-major matrix looks like its own transpose.
#include "steps.h"

// Asks for transposed(c) = transposed(b) transposed(a), which needs no copy and no transposing.
cublasStatus_t row_major_sgemm(cublasHandle_t handle, const float* a, const float* b, float* c,
                               int m, int n, int k) {
  const float one = 1;
  const float zero = 0;
  // After each matrix comes its leading dimension, which for row-major data is its row length.
  return cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, b, n, a, k, &zero, c, n);
}
