// For the problems that work on each row of a matrix by itself.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "common/verify/input_sets.h"
#include "common/verify/shapes.h"

namespace warpbook {

using RowValues = std::vector<double>;

inline RowValues row_of(const Matrix& matrix, std::size_t row) {
  RowValues values(matrix.cols);
  for (std::size_t col = 0; col < matrix.cols; ++col) values[col] = matrix.at(row, col);
  return values;
}

/// The logarithm of the sum of their powers. Minus infinity, if they all are.
inline double log_sum_exp_of(const RowValues& values) {
  const double largest = std::ranges::max(values);
  if (std::isinf(largest)) return largest;
  double total = 0;
  for (const double value : values) total += std::exp(value - largest);
  return largest + std::log(total);
}

/// Minus infinity in a third of the places, in the first half of every third row, and in the whole
/// of row 1.
inline InputSet masked(const std::string& operand) {
  return {"masked", [=](Operands& data, InputSet::Random& random) {
            Matrix& matrix = data[operand];
            for (std::size_t index = 0; index < matrix.size(); ++index) {
              const std::size_t row = index / matrix.cols;
              const bool is_early = row % 3 == 0 && index % matrix.cols < matrix.cols / 2;
              if (row == 1 || is_early || random.below(3) == 0) matrix.set(index, -INFINITY);
            }
          }};
}

/// From -300 to 300 in every row, so that nothing but the largest will do to take away.
inline InputSet far_apart(const std::string& operand) {
  InputSet set = input_set::scaled(operand, 300);
  set.name = "values far apart";
  return set;
}

/// Every value moved by so much.
inline InputSet shifted(const std::string& name, const std::string& operand, double offset) {
  return {name, [=](Operands& data, InputSet::Random&) {
            Matrix& matrix = data[operand];
            for (std::size_t index = 0; index < matrix.size(); ++index)
              matrix.set(index, matrix.at(index) + offset);
          }};
}

/// Rows of a few lengths, from one value to more than a block has threads.
inline Problem rows_problem(int longest = 70001) {
  Problem problem;
  problem.extents = {"rows", "cols"};
  problem.shapes = {{1, 1},  {2, 3},   {3, 4},   {5, 31},   {4, 32},  {7, 33},
                    {67, 5}, {9, 255}, {3, 257}, {5, 1000}, {2, 1024}};
  problem.long_shapes = {{70001, 2}};
  if (longest > 1024) {
    problem.shapes.push_back({3, 1025});
    problem.long_shapes.push_back({2, longest});
  }
  problem.typical_shape = {64, 1000};
  return problem;
}

/// `in`, and one number for each of its rows in `out`.
template <class Rule>
Problem statistic_problem(Rule rule) {
  Problem problem = rows_problem();
  problem.operands = [](const Shape& shape) -> std::vector<Layout> {
    return {Layout("in", shape[0], shape[1]), Layout::list("out", shape[0])};
  };
  problem.solve = [=](Operands& data) {
    for (std::size_t row = 0; row < data["in"].rows; ++row)
      data["out"].set(row, rule(row_of(data["in"], row)));
  };
  return problem;
}

}  // namespace warpbook
