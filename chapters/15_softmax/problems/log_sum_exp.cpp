#include "chapters/15_softmax/problems/rows.h"
#include "common/checker/submission.h"

/// The logarithm of the sum of the powers of each row.
void log_sum_exp(const float* in, float* out, int rows, int cols);

warpbook::Submission warpbook::submission() {
  Problem problem = statistic_problem(log_sum_exp_of);
  problem.input_sets = {{},
                        shifted("large values", "in", 300),
                        shifted("very negative values", "in", -300),
                        far_apart("in"),
                        masked("in")};
  problem.tolerance = [](const Shape&) { return Tolerance{0x1p-14, 0x1p-22}; };
  return {problem, log_sum_exp};
}
