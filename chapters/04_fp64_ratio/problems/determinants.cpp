#include "common/checker/submission.h"
#include "common/verify/shapes.h"

/// Each row of `in` is a 2x2 matrix (a, b, c, d), and out[row] = a d - b c.
void determinants(const float* in, float* out, int count);

warpbook::Submission warpbook::submission() {
  Problem problem = vector_problem();
  problem.operands = [](const Shape& shape) -> std::vector<Layout> {
    return {{"in", shape[0], 4}, {"out", 1, shape[0]}};
  };
  problem.reference = [](const std::vector<Matrix>& in, const Layout& out, const Shape&) {
    return tabulate(out, [&](std::size_t, std::size_t index) {
      return in[0].at(index, 0) * in[0].at(index, 3) - in[0].at(index, 1) * in[0].at(index, 2);
    });
  };
  // The second row of each is nearly the first, so the two products nearly cancel.
  problem.prepare = [](std::vector<Matrix>& inputs) {
    Matrix& in = inputs[0];
    for (std::size_t row = 0; row < in.rows; ++row) {
      for (const std::size_t col : {2, 3})
        in.set(row, col, in.at(row, col - 2) + in.at(row, col) / 4096);
    }
  };
  problem.tolerance = [](const Shape&) { return Tolerance{.relative = 0x1p-22}; };
  return {problem, determinants};
}
