// Attention on the host, in doubles.
#pragma once

#include <functional>

#include "chapters/15_softmax/problems/rows.h"

namespace warpbook {

/// Turns scores into weights. If all are minus infinity, they are zeros.
inline void weigh(RowValues& scores) {
  const double logarithm = log_sum_exp_of(scores);
  for (double& score : scores) score = std::isinf(logarithm) ? 0 : std::exp(score - logarithm);
}

/// Sets `out` from `q`, `k` and `v`, which each have a row for each token. `adjust` gets the query,
/// the key and their scaled dot product, and gives the score.
inline void attend(Operands& data, const std::function<double(int, int, double)>& adjust) {
  const auto q = data.values<float>("q");
  const auto k = data.values<float>("k");
  const auto v = data.values<float>("v");
  const std::size_t width = data["q"].cols;
  RowValues scores(k.size() / width);
  for (std::size_t query = 0; query < q.size() / width; ++query) {
    for (std::size_t key = 0; key < scores.size(); ++key) {
      double dot = 0;
      for (std::size_t col = 0; col < width; ++col)
        dot += double{q[query * width + col]} * k[key * width + col];
      scores[key] = adjust(static_cast<int>(query), static_cast<int>(key), dot / std::sqrt(width));
    }
    weigh(scores);
    for (std::size_t col = 0; col < width; ++col) {
      double sum = 0;
      for (std::size_t key = 0; key < scores.size(); ++key)
        sum += scores[key] * v[key * width + col];
      data["out"].set(query, col, sum);
    }
  }
}

/// One head, 32 floats wide. With one extent, there are as many queries as keys.
inline Problem one_head_problem(std::vector<std::string> extents) {
  Problem problem;
  problem.extents = std::move(extents);
  problem.operands = [](const Shape& shape) -> std::vector<Layout> {
    return {{"q", shape.front(), 32},
            {"k", shape.back(), 32},
            {"v", shape.back(), 32},
            {"out", shape.front(), 32}};
  };
  // Large scores make the weights unequal, and very large ones overflow a plain softmax.
  InputSet huge = input_set::scaled("q", 400);
  huge.name = "huge scores";
  huge.tolerance = Tolerance{.absolute = 0x1p-11};
  problem.input_sets = {input_set::scaled("q", 6), huge};
  problem.tolerance = [](const Shape&) { return Tolerance{.absolute = 0x1p-16}; };
  return problem;
}

}  // namespace warpbook
