#include "common/checker/submission.h"
#include "common/verify/shapes.h"

/// out[i] = in[i] * in[i].
void square_each(const float* in, float* out, int count);

warpbook::Submission warpbook::submission() {
  Problem problem = vector_problem();
  problem.operands = [](const Shape& shape) -> std::vector<Layout> {
    return {{"in", 1, shape[0]}, {"out", 1, shape[0]}};
  };
  problem.reference = [](const std::vector<Matrix>& in, const Layout& out, const Shape&) {
    return tabulate(
        out, [&](std::size_t, std::size_t index) { return in[0].at(index) * in[0].at(index); });
  };
  problem.tolerance = few_roundings;
  return {problem, square_each};
}
