#include "common/checker/submission.h"
#include "common/verify/shapes.h"

/// out[i] = in[i - 1] + in[i] + in[i + 1], with 0 beyond either end.
void smooth(const float* in, float* out, int count);

warpbook::Submission warpbook::submission() {
  Problem problem = vector_problem();
  problem.operands = [](const Shape& shape) -> std::vector<Layout> {
    return {{"in", 1, shape[0]}, {"out", 1, shape[0]}};
  };
  problem.reference = [](const std::vector<Matrix>& in, const Layout& out, const Shape&) {
    return tabulate(out, [&](std::size_t, std::size_t index) {
      const double before = index > 0 ? in[0].at(index - 1) : 0;
      const double after = index + 1 < out.cols ? in[0].at(index + 1) : 0;
      return before + in[0].at(index) + after;
    });
  };
  problem.tolerance = few_roundings;
  return {problem, smooth};
}
