// Exercise 5.3: Replace a loop of calls with one.
//
// y should be a x, where a is row-major and rows x cols. This asks cuBLAS for one dot product for
// each row. It is right, but every call costs microseconds of launching, whatever its size.
//
// Budget: one cuBLAS call, and no kernel of your own. Change about three lines.
#include <cublas_v2.h>

void matvec(const float* a, const float* x, float* y, int rows, int cols) {
  cublasHandle_t handle = nullptr;
  cublasCreate(&handle);  // Real code keeps one handle, and checks every status.
  const float one = 1;
  const float zero = 0;
  for (int row = 0; row < rows; ++row) {
    cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, cols, &one, x, 1, a + row * cols, cols,
                &zero, y + row, 1);
  }
  cublasDestroy(handle);
}
