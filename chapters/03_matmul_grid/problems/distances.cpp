#include "common/checker/submission.h"
#include "common/verify/matmul.h"

/// c[i][j] is the squared distance between row i of a (m x k) and row j of b (n x k).
void distances(const float* a, const float* b, float* c, int m, int n, int k);

warpbook::Submission warpbook::submission() {
  Problem problem = matmul_problem();
  problem.operands = [](const Shape& shape) -> std::vector<Layout> {
    return {{"a", shape[0], shape[2]}, {"b", shape[1], shape[2]}, {"c", shape[0], shape[1]}};
  };
  problem.reference = [](const std::vector<Matrix>& in, const Layout& out, const Shape&) {
    return tabulate(out, [&](std::size_t row, std::size_t col) {
      double sum = 0;
      for (std::size_t step = 0; step < in[0].cols; ++step) {
        const double gap = in[0].at(row, step) - in[1].at(col, step);
        sum += gap * gap;
      }
      return sum;
    });
  };
  // No term is negative, so the error is a share of the sum.
  problem.tolerance = [](const Shape& shape) {
    return Tolerance{.absolute = 0x1p-21, .relative = 0x1p-24 * (shape[2] + 8)};
  };
  return {problem, distances};
}
