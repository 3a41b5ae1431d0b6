#include "common/checker/submission.h"
#include "common/verify/shapes.h"

/// out[i] is the sum of (j + 1) in[i + j] / 300 for j from 0 to 23, with 0 past the end.
void weighted_window(const float* in, float* out, int count);

warpbook::Submission warpbook::submission() {
  Problem problem = vector_problem();
  problem.operands = [](const Shape& shape) -> std::vector<Layout> {
    return {{"in", 1, shape[0]}, {"out", 1, shape[0]}};
  };
  problem.reference = [](const std::vector<Matrix>& in, const Layout& out, const Shape&) {
    return tabulate(out, [&](std::size_t, std::size_t index) {
      double sum = 0;
      for (std::size_t step = 0; step < 24 && index + step < out.cols; ++step)
        sum += static_cast<double>(step + 1) * in[0].at(index + step);
      return sum / 300;
    });
  };
  problem.tolerance = [](const Shape&) { return Tolerance{.absolute = 1e-5}; };
  return {problem, weighted_window};
}
