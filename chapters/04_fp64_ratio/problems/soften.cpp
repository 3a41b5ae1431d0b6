#include "common/checker/submission.h"
#include "common/verify/shapes.h"

/// out[i] = 0.3 x + 0.7 x / (1 + |x|), where x is in[i].
void soften(const float* in, float* out, int count);

warpbook::Submission warpbook::submission() {
  Problem problem = vector_problem();
  problem.operands = [](const Shape& shape) -> std::vector<Layout> {
    return {{"in", 1, shape[0]}, {"out", 1, shape[0]}};
  };
  problem.reference = [](const std::vector<Matrix>& in, const Layout& out, const Shape&) {
    return tabulate(out, [&](std::size_t, std::size_t index) {
      const double x = in[0].at(index);
      return 0.3 * x + 0.7 * x / (1 + (x < 0 ? -x : x));
    });
  };
  problem.tolerance = few_roundings;
  return {problem, soften};
}
