#include "common/checker/submission.h"
#include "common/verify/shapes.h"

/// out[i] is the variance of in[i] to in[i + 47], with 0 past the end.
void variance_of_48(const float* in, float* out, int count);

warpbook::Submission warpbook::submission() {
  Problem problem = vector_problem();
  problem.operands = [](const Shape& shape) -> std::vector<Layout> {
    return {{"in", 1, shape[0]}, {"out", 1, shape[0]}};
  };
  problem.reference = [](const std::vector<Matrix>& in, const Layout& out, const Shape&) {
    return tabulate(out, [&](std::size_t, std::size_t index) {
      double sum = 0;
      double squares = 0;
      for (std::size_t next = index; next < index + 48 && next < out.cols; ++next) {
        sum += in[0].at(next);
        squares += in[0].at(next) * in[0].at(next);
      }
      return squares / 48 - sum * sum / (48 * 48);
    });
  };
  problem.typical_shape = {4096};
  problem.tolerance = [](const Shape&) { return Tolerance{.absolute = 1e-5}; };
  return {problem, variance_of_48};
}
