#include "common/checker/submission.h"
#include "common/verify/matmul.h"

/// c = transposed(a) b, where a is k x m and b is k x n.
void matmul_at_b(const float* a, const float* b, float* c, int m, int n, int k);

warpbook::Submission warpbook::submission() {
  Problem problem = matmul_problem();
  problem.operands = [](const Shape& shape) -> std::vector<Layout> {
    return {{"a", shape[2], shape[0]}, {"b", shape[2], shape[1]}, {"c", shape[0], shape[1]}};
  };
  problem.reference = [](const std::vector<Matrix>& in, const Layout& out, const Shape&) {
    return tabulate(out, [&](std::size_t row, std::size_t col) {
      double sum = 0;
      for (std::size_t step = 0; step < in[0].rows; ++step)
        sum += in[0].at(step, row) * in[1].at(step, col);
      return sum;
    });
  };
  return {problem, matmul_at_b};
}
