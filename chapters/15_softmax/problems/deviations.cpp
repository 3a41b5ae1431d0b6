#include "chapters/15_softmax/problems/rows.h"
#include "common/checker/submission.h"

/// The standard deviation of each row.
void deviations(const float* in, float* out, int rows, int cols);

warpbook::Submission warpbook::submission() {
  Problem problem = statistic_problem([](const RowValues& values) {
    const auto cols = static_cast<double>(values.size());
    double mean = 0;
    for (const double value : values) mean += value / cols;
    double variance = 0;
    for (const double value : values) variance += (value - mean) * (value - mean) / cols;
    return std::sqrt(variance);
  });
  problem.typical_shape = {4, 60000};
  const InputSet far{"each row far from zero", [](Operands& data, InputSet::Random& random) {
                       Matrix& in = data["in"];
                       for (std::size_t row = 0; row < in.rows; ++row) {
                         const double offset = 2000 * random.fraction() - 1000;
                         for (std::size_t col = 0; col < in.cols; ++col)
                           in.set(row, col, in.at(row, col) + offset);
                       }
                     }};
  problem.input_sets = {{}, far};
  problem.tolerance = [](const Shape&) { return Tolerance{.absolute = 0x1p-11}; };
  return {problem, deviations};
}
