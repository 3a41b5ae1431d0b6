#include "common/checker/submission.h"
#include "common/verify/matmul.h"
#include "common/verify/shapes.h"

/// sums[row] is the sum of that row of `in`.
void row_sums(const float* in, float* sums, int rows, int cols);

warpbook::Submission warpbook::submission() {
  Problem problem = matrix_problem();
  problem.operands = [](const Shape& shape) -> std::vector<Layout> {
    return {{"in", shape[0], shape[1]}, {"sums", 1, shape[0]}};
  };
  problem.reference = [](const std::vector<Matrix>& in, const Layout& out, const Shape&) {
    return tabulate(out, [&](std::size_t, std::size_t row) {
      double sum = 0;
      for (std::size_t step = 0; step < in[0].cols; ++step) sum += in[0].at(row, step);
      return sum;
    });
  };
  problem.tolerance = [](const Shape& shape) { return sum_tolerance(2 * shape[1]); };
  return {problem, row_sums};
}
