#include <algorithm>

#include "common/checker/submission.h"
#include "common/verify/matmul.h"

struct __nv_bfloat16;

/// best[i] is the largest dot product of row i of a (m x k) with a row of b (n x k).
void best_match(const __nv_bfloat16* a, const __nv_bfloat16* b, float* best, int m, int n, int k);

warpbook::Submission warpbook::submission() {
  Problem problem = narrow_matmul_problem(Number::bfloat16, Number::float32);
  problem.operands = [all = problem.operands](const Shape& shape) {
    std::vector<Layout> layouts = all(shape);
    layouts.back() = {"best", 1, shape[0]};
    return layouts;
  };
  problem.reference = [](const std::vector<Matrix>& in, const Layout& out, const Shape&) {
    const Matrix products = product(in[0], in[1], Stored::transposed);
    return tabulate(out, [&](std::size_t, std::size_t row) {
      const double* const first = products.data<double>() + row * products.cols;
      return *std::max_element(first, first + products.cols);
    });
  };
  return {problem, best_match};
}
