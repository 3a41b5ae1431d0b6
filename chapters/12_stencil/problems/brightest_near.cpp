#include "chapters/12_stencil/problems/windows.h"
#include "common/checker/submission.h"

/// Each output is the largest of the 3 x 3 pixels round it.
void brightest_near(const float* in, float* out, int rows, int cols);

warpbook::Submission warpbook::submission() {
  const auto rule = [](const auto& at) {
    double most = at(0, 0);
    for (int cell = 0; cell < 9; ++cell) most = std::max(most, at(cell / 3 - 1, cell % 3 - 1));
    return most;
  };
  return {window_problem(0, rule), brightest_near};
}
