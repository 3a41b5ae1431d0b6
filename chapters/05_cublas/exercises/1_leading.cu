// Exercise 5.1: Repair a cuBLAS call that works only on squares.
//
// c (m x n) should be a (m x k) times b (k x n), all row-major. The author knew to swap a and b,
// and tested on square matrices.
//
// Budget: one cuBLAS call, and no kernel of your own. Change one line.
#include <cublas_v2.h>

void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  cublasHandle_t handle = nullptr;
  cublasCreate(&handle);  // Real code keeps one handle, and checks every status.
  const float one = 1;
  const float zero = 0;
  cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, b, k, a, m, &zero, c, m);
  cublasDestroy(handle);
}
