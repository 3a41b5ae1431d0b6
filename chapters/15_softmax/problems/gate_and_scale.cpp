#include "chapters/15_softmax/problems/rows.h"
#include "common/checker/submission.h"

/// Multiplies two matrices cell by cell, and divides each row by its largest magnitude.
void gate_and_scale(const float* in, const float* gates, float* out, int rows, int cols);

warpbook::Submission warpbook::submission() {
  Problem problem = rows_problem(1024);
  problem.operands = [](const Shape& shape) -> std::vector<Layout> {
    return {{"in", shape[0], shape[1]}, {"gates", shape[0], shape[1]}, {"out", shape[0], shape[1]}};
  };
  problem.solve = [](Operands& data) {
    for (std::size_t row = 0; row < data["in"].rows; ++row) {
      RowValues values = row_of(data["in"], row);
      const RowValues gates = row_of(data["gates"], row);
      double largest = 0;
      for (std::size_t col = 0; col < values.size(); ++col)
        largest = std::max(largest, std::abs(values[col] *= gates[col]));
      for (std::size_t col = 0; col < values.size(); ++col)
        data["out"].set(row, col, values[col] / (largest + 1e-6));
    }
  };
  problem.tolerance = few_roundings;
  return {problem, gate_and_scale};
}
