// Exercise 5.2: Multiply by a transpose, with no copy.
//
// Set c (m x n) to transposed(a) times b, where a is k x m and b is k x n, all row-major. You wrote
// a kernel for this in chapter 03.
//
// Budget: one cuBLAS call, and no kernel of your own. Write one call.
#include <cublas_v2.h>

void matmul_at_b(const float* a, const float* b, float* c, int m, int n, int k) {
  cublasHandle_t handle = nullptr;
  cublasCreate(&handle);  // Real code keeps one handle, and checks every status.
  const float one = 1;
  const float zero = 0;
  // Call cublasSgemm here. CUBLAS_OP_T makes it transpose an operand as it reads it.
  cublasDestroy(handle);
}
