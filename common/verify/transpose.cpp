#include "common/verify/transpose.h"

#include <algorithm>

namespace warpbook {
namespace {

Matrix transposed(const std::vector<Matrix>& inputs, const Layout& output) {
  const Matrix& in = inputs[0];
  Matrix out(output);
  constexpr std::size_t band = 64;  // These rows stay in the cache while their columns are read.
  for (std::size_t top = 0; top < in.rows; top += band) {
    for (std::size_t col = 0; col < in.cols; ++col) {
      for (std::size_t row = top; row < std::min(top + band, in.rows); ++row) {
        out.data<float>()[col * in.rows + row] = in.data<float>()[row * in.cols + col];
      }
    }
  }
  return out;
}

}  // namespace

std::vector<Shape> matrix_shapes() {
  return {{1, 1},   {1, 5},   {5, 1},    {2, 3},    {3, 2},    {4, 4},     {7, 13},   {3, 40},
          {16, 16}, {15, 17}, {20, 27},  {16, 48},  {48, 16},  {31, 33},   {32, 32},  {33, 47},
          {64, 64}, {65, 63}, {37, 131}, {131, 37}, {96, 160}, {127, 129}, {260, 132}};
}

const Problem& transpose_problem() {
  static const Problem problem{.name = "transpose",
                               .extents = {"rows", "cols"},
                               .shapes = matrix_shapes(),
                               .long_shapes = {{1, 70001}, {70001, 2}},
                               .typical_shape = {256, 384},
                               .operands = [](const Shape& shape) -> std::vector<Layout> {
                                 return {{"in", shape[0], shape[1]}, {"out", shape[1], shape[0]}};
                               },
                               .reference = transposed};
  return problem;
}

}  // namespace warpbook
