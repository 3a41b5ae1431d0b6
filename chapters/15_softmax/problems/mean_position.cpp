#include "chapters/15_softmax/problems/rows.h"
#include "common/checker/submission.h"

/// The mean of the column numbers, each weighted by its share of the row's softmax.
void mean_position(const float* in, float* out, int rows, int cols);

warpbook::Submission warpbook::submission() {
  Problem problem = statistic_problem([](const RowValues& values) {
    const double logarithm = log_sum_exp_of(values);
    double mean = 0;
    for (std::size_t col = 0; col < values.size() && !std::isinf(logarithm); ++col)
      mean += static_cast<double>(col) * std::exp(values[col] - logarithm);
    return mean;
  });
  problem.typical_shape = {4, 60000};
  problem.input_sets = {input_set::scaled("in", 8), input_set::scaled("in", 500), masked("in")};
  problem.input_sets[1].name = "large values";
  problem.tolerance = [](const Shape&) { return Tolerance{0x1p-14, 0x1p-14}; };
  return {problem, mean_position};
}
