#include "common/checker/submission.h"
#include "common/verify/shapes.h"

/// A quarter turn clockwise: out[col][rows - 1 - row] = in[row][col].
void rotate(const float* in, float* out, int rows, int cols);

warpbook::Submission warpbook::submission() {
  Problem problem = matrix_problem();
  problem.operands = [](const Shape& shape) -> std::vector<Layout> {
    return {{"in", shape[0], shape[1]}, {"out", shape[1], shape[0]}};
  };
  problem.reference = [](const std::vector<Matrix>& in, const Layout& out, const Shape&) {
    return tabulate(
        out, [&](std::size_t row, std::size_t col) { return in[0].at(out.cols - 1 - col, row); });
  };
  return {problem, rotate};
}
