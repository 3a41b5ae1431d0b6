// The same call through cublasGemmEx, which takes the formats as arguments.
#include "steps.h"

cublasStatus_t row_major_gemm(cublasHandle_t handle, Precision precision, const void* a,
                              const void* b, void* c, int m, int n, int k) {
  const auto multiply = [&](auto one, auto zero) {
    return cublasGemmEx(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, b, precision.stored, n, a,
                        precision.stored, k, &zero, c, precision.stored, n, precision.computed,
                        CUBLAS_GEMM_DEFAULT);
  };
  // The two factors have the type that the sums are kept in, whatever the matrices hold.
  return precision.stored == CUDA_R_64F ? multiply(1.0, 0.0) : multiply(1.0f, 0.0f);
}
