#include "chapters/12_stencil/problems/windows.h"
#include "common/checker/submission.h"

/// Each output is the sum of the pixels from four above it to four below it.
void streak(const float* in, float* out, int rows, int cols);

warpbook::Submission warpbook::submission() {
  const auto rule = [](const auto& at) {
    double sum = 0;
    for (int y = -4; y <= 4; ++y) sum += at(y, 0);
    return sum;
  };
  return {window_problem(32, rule), streak};
}
