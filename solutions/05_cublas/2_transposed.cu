// The operands swap, and each keeps its own flag.
#include <cublas_v2.h>

void matmul_at_b(const float* a, const float* b, float* c, int m, int n, int k) {
  cublasHandle_t handle = nullptr;
  cublasCreate(&handle);  // Real code keeps one handle, and checks every status.
  const float one = 1;
  const float zero = 0;
  cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_T, n, m, k, &one, b, n, a, m, &zero, c, n);
  cublasDestroy(handle);
}
