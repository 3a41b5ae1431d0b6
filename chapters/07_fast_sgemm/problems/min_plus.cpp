#include <algorithm>
#include <cmath>

#include "common/checker/submission.h"
#include "common/verify/matmul.h"
#include "common/verify/shapes.h"

/// c[i][j] is the least of a[i][s] + b[s][j], where a is m x k and b is k x n.
void min_plus(const float* a, const float* b, float* c, int m, int n, int k);

warpbook::Submission warpbook::submission() {
  Problem problem = matmul_problem();
  // Fares are positive, so a zero that pads a tile wins, and is seen.
  problem.prepare = [](std::vector<Matrix>& inputs) {
    for (Matrix& fares : inputs) {
      for (std::size_t index = 0; index < fares.size(); ++index)
        fares.set(index, 1 + fares.at(index) / 2);
    }
  };
  problem.reference = [](const std::vector<Matrix>& in, const Layout& out, const Shape&) {
    return tabulate(out, [&](std::size_t row, std::size_t col) {
      double least = INFINITY;
      for (std::size_t step = 0; step < in[0].cols; ++step) {
        least = std::min(least, in[0].at(row, step) + in[1].at(step, col));
      }
      return least;
    });
  };
  problem.tolerance = few_roundings;
  return {problem, min_plus};
}
