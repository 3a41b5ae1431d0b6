#include "common/checker/submission.h"
#include "common/verify/shapes.h"

/// Reverses each whole page of 15000 elements, and what is left over at the end.
void reverse_in_pages(const float* in, float* out, int count);

warpbook::Submission warpbook::submission() {
  Problem problem = vector_problem();
  problem.operands = [](const Shape& shape) -> std::vector<Layout> {
    return {{"in", 1, shape[0]}, {"out", 1, shape[0]}};
  };
  problem.reference = [](const std::vector<Matrix>& in, const Layout& out, const Shape&) {
    return tabulate(out, [&](std::size_t, std::size_t index) {
      constexpr std::size_t page = 15000;
      const std::size_t first = index / page * page;
      return in[0].at(first + std::min(first + page, out.cols) - 1 - index);
    });
  };
  return {problem, reverse_in_pages};
}
