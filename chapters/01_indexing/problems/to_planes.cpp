#include "common/checker/submission.h"
#include "common/verify/shapes.h"

/// From pixels[row][col][channel] to planes[channel][row][col].
void to_planes(const float* pixels, float* planes, int channels, int rows, int cols);

warpbook::Submission warpbook::submission() {
  Problem problem = matrix_problem();
  problem.operands = [](const Shape& shape) -> std::vector<Layout> {
    return {{"pixels", std::int64_t{shape[1]} * shape[2], shape[0]},
            {"planes", shape[0], std::int64_t{shape[1]} * shape[2]}};
  };
  problem.reference = [](const std::vector<Matrix>& in, const Layout& out, const Shape&) {
    return tabulate(
        out, [&](std::size_t channel, std::size_t pixel) { return in[0].at(pixel, channel); });
  };
  problem.extents = {"channels", "rows", "cols"};
  problem.shapes = {{1, 1, 1},   {2, 1, 1},   {1, 2, 3},   {3, 2, 5}, {3, 7, 13},
                    {4, 16, 16}, {3, 33, 47}, {5, 47, 33}, {70, 3, 5}};
  problem.long_shapes = {{2, 70001, 1}, {2, 1, 70001}};
  problem.typical_shape = {3, 64, 256};
  return {problem, to_planes};
}
