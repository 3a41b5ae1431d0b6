#include "chapters/15_softmax/problems/rows.h"
#include "common/checker/submission.h"

/// The gradient of a softmax's input, from its output and that output's gradient.
void softmax_backward(const float* y, const float* dy, float* dx, int rows, int cols);

warpbook::Submission warpbook::submission() {
  Problem problem = rows_problem();
  problem.operands = [](const Shape& shape) -> std::vector<Layout> {
    return {{"y", shape[0], shape[1]}, {"dy", shape[0], shape[1]}, {"dx", shape[0], shape[1]}};
  };
  problem.solve = [](Operands& data) {
    for (std::size_t row = 0; row < data["y"].rows; ++row) {
      const RowValues y = row_of(data["y"], row);
      const RowValues dy = row_of(data["dy"], row);
      double dot = 0;
      for (std::size_t col = 0; col < y.size(); ++col) dot += y[col] * dy[col];
      for (std::size_t col = 0; col < y.size(); ++col)
        data["dx"].set(row, col, y[col] * (dy[col] - dot));
    }
  };
  problem.shapes.insert(problem.shapes.end(), {{2, 4096}, {2, 4097}});
  problem.typical_shape = {16, 4000};
  problem.tolerance = [](const Shape& shape) {
    return Tolerance{.absolute = 0x1p-21 + shape[1] * 0x1p-24};
  };
  return {problem, softmax_backward};
}
