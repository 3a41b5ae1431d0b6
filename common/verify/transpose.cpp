#include "common/verify/transpose.h"

#include <algorithm>

#include "common/verify/shapes.h"

namespace warpbook {
namespace {

Matrix transposed(const std::vector<Matrix>& inputs, const Layout& output, const Shape& /*shape*/) {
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

const Problem& transpose_problem() {
  static const Problem transpose = [] {
    Problem problem = matrix_problem();
    problem.operands = [](const Shape& shape) -> std::vector<Layout> {
      return {{"in", shape[0], shape[1]}, {"out", shape[1], shape[0]}};
    };
    problem.reference = transposed;
    return problem;
  }();
  return transpose;
}

}  // namespace warpbook
