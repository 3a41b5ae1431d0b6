// Every step sets c (m x n) to a (m x k) times b (k x n). All three are row-major.
#pragma once

#include <cublas_v2.h>

cublasStatus_t row_major_sgemm(cublasHandle_t handle, const float* a, const float* b, float* c,
                               int m, int n, int k);

// How the matrices are stored, and how cuBLAS may compute with them.
struct Precision {
  cudaDataType stored;
  cublasComputeType_t computed;
};

cublasStatus_t row_major_gemm(cublasHandle_t handle, Precision precision, const void* a,
                              const void* b, void* c, int m, int n, int k);
