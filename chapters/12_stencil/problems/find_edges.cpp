#include <cmath>

#include "chapters/12_stencil/problems/windows.h"
#include "common/checker/submission.h"

/// Each output is the sum of the sizes of Sobel's two slopes.
void find_edges(const float* in, float* out, int rows, int cols);

warpbook::Submission warpbook::submission() {
  const auto rule = [](const auto& at) {
    const double across =
        at(-1, 1) + 2 * at(0, 1) + at(1, 1) - at(-1, -1) - 2 * at(0, -1) - at(1, -1);
    const double down =
        at(1, -1) + 2 * at(1, 0) + at(1, 1) - at(-1, -1) - 2 * at(-1, 0) - at(-1, 1);
    return std::abs(across) + std::abs(down);
  };
  return {window_problem(16, rule), find_edges};
}
