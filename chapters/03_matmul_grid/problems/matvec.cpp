#include "common/checker/submission.h"
#include "common/verify/matmul.h"
#include "common/verify/shapes.h"

/// y = a x, where a is rows x cols.
void matvec(const float* a, const float* x, float* y, int rows, int cols);

warpbook::Submission warpbook::submission() {
  Problem problem = matrix_problem();
  problem.operands = [](const Shape& shape) -> std::vector<Layout> {
    return {{"a", shape[0], shape[1]}, {"x", 1, shape[1]}, {"y", 1, shape[0]}};
  };
  problem.reference = [](const std::vector<Matrix>& in, const Layout& out, const Shape&) {
    return tabulate(out, [&](std::size_t, std::size_t row) {
      double sum = 0;
      for (std::size_t step = 0; step < in[0].cols; ++step)
        sum += in[0].at(row, step) * in[1].at(step);
      return sum;
    });
  };
  problem.tolerance = [](const Shape& shape) { return sum_tolerance(shape[1]); };
  return {problem, matvec};
}
