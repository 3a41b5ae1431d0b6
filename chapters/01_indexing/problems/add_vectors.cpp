#include "common/checker/submission.h"
#include "common/verify/shapes.h"

/// out[i] = x[i] + y[i].
void add_vectors(const float* x, const float* y, float* out, int count);

warpbook::Submission warpbook::submission() {
  Problem problem = vector_problem();
  problem.operands = [](const Shape& shape) -> std::vector<Layout> {
    return {{"x", 1, shape[0]}, {"y", 1, shape[0]}, {"out", 1, shape[0]}};
  };
  problem.reference = [](const std::vector<Matrix>& in, const Layout& out, const Shape&) {
    return tabulate(
        out, [&](std::size_t, std::size_t index) { return in[0].at(index) + in[1].at(index); });
  };
  problem.tolerance = few_roundings;
  return {problem, add_vectors};
}
