// cuBLAS with the signature of a step, as this chapter and the later ones time it.
#pragma once

#include "chapters/05_cublas/steps/steps.h"
#include "common/cuda/handles.h"

inline void matmul_cublas(const float* a, const float* b, float* c, int m, int n, int k) {
  warpbook::check(row_major_sgemm(warpbook::blas(), a, b, c, m, n, k));
}
