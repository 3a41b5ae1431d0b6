#include "chapters/05_cublas/formats.h"

#include <cmath>

#include "chapters/05_cublas/baseline.h"
#include "chapters/05_cublas/steps/steps.h"
#include "common/cuda/handles.h"
#include "common/verify/matmul.h"

using namespace warpbook;

namespace {

// An FP64 product needs a reference with more digits than it has. That is slow, so large shapes
// make do with another FP64 product.
Matrix finest_product(const std::vector<Matrix>& inputs, const Layout& out, const Shape& shape) {
  const Matrix& a = inputs[0];
  const Matrix& b = inputs[1];
  if (a.number != Number::float64 || 1.0 * shape[0] * shape[1] * shape[2] > 1e8)
    return product(a, b);
  return tabulate(out, [&](std::size_t row, std::size_t col) {
    long double sum = 0;
    for (std::size_t step = 0; step < a.cols; ++step) {
      sum += static_cast<long double>(a.data<double>()[row * a.cols + step]) *
             b.data<double>()[step * b.cols + col];
    }
    return static_cast<double>(sum);
  });
}

Problem problem_in(Number number, Tolerance (*tolerance)(const Shape&)) {
  Problem problem = matmul_problem();
  problem.operands = [number](const Shape& shape) {
    std::vector<Layout> layouts = matmul_problem().operands(shape);
    for (Layout& layout : layouts) layout.number = number;
    return layouts;
  };
  problem.reference = finest_product;
  problem.tolerance = tolerance;
  return problem;
}

Call gemm_in(Precision precision) {
  return Call([precision](const Arguments& given) {
    check(row_major_gemm(blas(), precision, given.pointers[0], given.pointers[1], given.pointers[2],
                         given.shape[0], given.shape[1], given.shape[2]));
  });
}

}  // namespace

const std::vector<Format>& formats() {
  // TF32 rounds each input to 11 bits, and those errors add up like a random walk. BF16's inputs
  // are exact, but its result is rounded to 8 bits, as are partial results if cuBLAS splits the
  // sum.
  const auto tf32 = [](const Shape& shape) { return Tolerance{0x1p-9 * std::sqrt(shape[2])}; };
  const auto bf16 = [](const Shape& shape) {
    return Tolerance{0x1p-7 * std::sqrt(shape[2]), 0x1p-8};
  };
  const auto fp64 = [](const Shape& shape) { return sum_tolerance(shape[2], 0x1p-52); };
  static const std::vector<Format> all{
      {{"FP32", matmul_cublas}, matmul_problem(), 0},
      {{"TF32", gemm_in({CUDA_R_32F, CUBLAS_COMPUTE_32F_FAST_TF32})},
       problem_in(Number::float32, tf32),
       80},
      {{"BF16", gemm_in({CUDA_R_16BF, CUBLAS_COMPUTE_32F})},
       problem_in(Number::bfloat16, bf16),
       80},
      {{"FP64", gemm_in({CUDA_R_64F, CUBLAS_COMPUTE_64F})}, problem_in(Number::float64, fp64), 0},
      {{"FP64-pedantic", gemm_in({CUDA_R_64F, CUBLAS_COMPUTE_64F_PEDANTIC})},
       problem_in(Number::float64, fp64),
       0}};
  return all;
}
