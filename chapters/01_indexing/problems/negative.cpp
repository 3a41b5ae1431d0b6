#include "common/checker/submission.h"
#include "common/verify/shapes.h"

/// out[row][col] = 1 - in[row][col].
void negative(const float* in, float* out, int rows, int cols);

warpbook::Submission warpbook::submission() {
  Problem problem = matrix_problem();
  problem.operands = [](const Shape& shape) -> std::vector<Layout> {
    return {{"in", shape[0], shape[1]}, {"out", shape[0], shape[1]}};
  };
  problem.reference = [](const std::vector<Matrix>& in, const Layout& out, const Shape&) {
    return tabulate(out, [&](std::size_t row, std::size_t col) { return 1 - in[0].at(row, col); });
  };
  problem.tolerance = few_roundings;
  return {problem, negative};
}
