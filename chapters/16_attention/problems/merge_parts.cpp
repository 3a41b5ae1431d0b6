#include "chapters/16_attention/problems/attend.h"
#include "common/checker/submission.h"

/// Merges attention over several parts of the keys, from each part's output and log-sum-exp.
void merge_parts(const float* outputs, const float* logs, float* out, int queries, int parts);

warpbook::Submission warpbook::submission() {
  Problem problem;
  problem.extents = {"queries", "parts"};
  problem.operands = [](const Shape& shape) -> std::vector<Layout> {
    return {Layout::volume("outputs", shape[0], shape[1], 32),
            {"logs", shape[0], shape[1]},
            {"out", shape[0], 32}};
  };
  problem.solve = [](Operands& data) {
    for (std::size_t query = 0; query < data["logs"].rows; ++query) {
      RowValues weights = row_of(data["logs"], query);
      weigh(weights);
      for (std::size_t col = 0; col < 32; ++col) {
        double sum = 0;
        for (std::size_t part = 0; part < weights.size(); ++part)
          sum += weights[part] * data["outputs"].at(query * weights.size() + part, col);
        data["out"].set(query, col, sum);
      }
    }
  };
  problem.input_sets = {input_set::scaled("logs", 3), shifted("large logs", "logs", 200),
                        far_apart("logs"), masked("logs")};
  problem.tolerance = [](const Shape&) { return Tolerance{.absolute = 0x1p-15}; };
  problem.shapes = {{1, 1}, {1, 2}, {3, 3}, {5, 32}, {4, 33}, {40, 7}, {2, 300}};
  problem.typical_shape = {64, 16};
  return {problem, merge_parts};
}
