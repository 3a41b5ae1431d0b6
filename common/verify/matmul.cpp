#include "common/verify/matmul.h"

#include <cblas.h>

namespace warpbook {

Matrix product(const Matrix& a, const Matrix& b, Stored b_is) {
  const bool transposed = b_is == Stored::transposed;
  const auto m = static_cast<int>(a.rows);
  const auto n = static_cast<int>(transposed ? b.rows : b.cols);
  const auto k = static_cast<int>(a.cols);
  Matrix c({"c", m, n, Number::float64});
  cblas_dgemm(CblasRowMajor, CblasNoTrans, transposed ? CblasTrans : CblasNoTrans, m, n, k, 1,
              a.converted(Number::float64).data<double>(), k,
              b.converted(Number::float64).data<double>(), static_cast<int>(b.cols), 0,
              c.data<double>(), n);
  return c;
}

Tolerance sum_tolerance(int terms, double epsilon) {
  // The sum wanders to about sqrt(terms) in size, and that many roundings of it add up to
  // sqrt(terms) times one of them. The factor covers the unluckiest cell of a large matrix.
  return {.absolute = 4 * epsilon * terms};
}

const Problem& matmul_problem() {
  static const Problem problem{
      .extents = {"m", "n", "k"},
      .shapes = {{1, 1, 1},    {1, 3, 2},    {3, 1, 2},    {2, 3, 1},    {4, 4, 4},
                 {5, 7, 3},    {4, 8, 6},    {8, 8, 8},    {16, 16, 16}, {15, 17, 19},
                 {33, 33, 8},  {16, 48, 16}, {48, 16, 16}, {16, 16, 48}, {32, 32, 32},
                 {31, 33, 65}, {37, 131, 5}, {131, 37, 5}, {65, 63, 33}, {132, 136, 12},
                 {2, 3, 601}},
      .long_shapes = {{70001, 1, 1}, {1, 70001, 1}, {1, 2, 70001}},
      .typical_shape = {128, 256, 64},
      .operands = [](const Shape& shape) -> std::vector<Layout> {
        const int m = shape[0];
        const int n = shape[1];
        const int k = shape[2];
        return {{"a", m, k}, {"b", k, n}, {"c", m, n}};
      },
      .reference = [](const std::vector<Matrix>& inputs, const Layout&,
                      const Shape&) { return product(inputs[0], inputs[1]); },
      .tolerance = [](const Shape& shape) { return sum_tolerance(shape[2]); },
      .operations = [](const Shape& shape) { return 2.0 * shape[0] * shape[1] * shape[2]; }};
  return problem;
}

Problem narrow_matmul_problem(Number operands, Number result) {
  Problem problem = matmul_problem();
  problem.operands = [=](const Shape& shape) -> std::vector<Layout> {
    return {{"a", shape[0], shape[2], operands},
            {"b", shape[1], shape[2], operands},
            {"c", shape[0], shape[1], result}};
  };
  problem.reference = [](const std::vector<Matrix>& inputs, const Layout&, const Shape&) {
    return product(inputs[0], inputs[1], Stored::transposed);
  };
  problem.tolerance = [=](const Shape& shape) {
    Tolerance tolerance = sum_tolerance(shape[2]);
    if (result == Number::float16) tolerance.relative = 0x1p-11;
    if (result == Number::bfloat16) tolerance.relative = 0x1p-8;
    return tolerance;
  };
  return problem;
}

}  // namespace warpbook
