// The extents are those of transposed(c), and each leading dimension is a row length.
#include <cublas_v2.h>

void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  cublasHandle_t handle = nullptr;
  cublasCreate(&handle);  // Real code keeps one handle, and checks every status.
  const float one = 1;
  const float zero = 0;
  cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, b, n, a, k, &zero, c, n);
  cublasDestroy(handle);
}
