#include "common/checker/submission.h"
#include "common/verify/shapes.h"

/// out[row][col] = in[row][col] + in[col][row], for a square matrix.
void symmetrise(const float* in, float* out, int size);

warpbook::Submission warpbook::submission() {
  Problem problem = vector_problem();
  problem.operands = [](const Shape& shape) -> std::vector<Layout> {
    return {{"in", shape[0], shape[0]}, {"out", shape[0], shape[0]}};
  };
  problem.reference = [](const std::vector<Matrix>& in, const Layout& out, const Shape&) {
    return tabulate(out, [&](std::size_t row, std::size_t col) {
      return in[0].at(row, col) + in[0].at(col, row);
    });
  };
  problem.tolerance = few_roundings;
  problem.extents = {"size"};
  problem.shapes = {{1}, {2}, {7}, {31}, {32}, {33}, {64}, {65}, {97}, {131}};
  problem.long_shapes = {};
  problem.typical_shape = {512};
  return {problem, symmetrise};
}
