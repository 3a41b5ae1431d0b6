#include "chapters/12_stencil/stencil_problems.h"

#include "chapters/12_stencil/problems/windows.h"

namespace warpbook {
namespace {

/// `weight_in(values, y, x)` picks one out of the second operand, which has `weight_rows` rows.
template <class WeightIn>
Problem weighted_windows(int radius, int weight_rows, WeightIn weight_in) {
  const int width = 2 * radius + 1;
  Problem problem;
  problem.extents = {"rows", "cols"};
  problem.shapes = {{1, 1}, {1, 7}, {7, 1}, {2, 3}, {4, 4}, {16, 128}, {17, 129}, {37, 259}};
  problem.long_shapes = {{70001, 3}, {2, 70001}};
  problem.typical_shape = {256, 256};
  problem.operands = [=](const Shape& shape) -> std::vector<Layout> {
    return {Layout("in", shape[0], shape[1]),
            Layout("weights", weight_rows, width).in_memory(Layout::Memory::pageable),
            Layout("out", shape[0], shape[1]).as_image()};
  };
  problem.solve = [=](Operands& data) {
    const float* const weights = data.values<float>("weights").data();
    for_each_window(data, [&](const auto& at) {
      double sum = 0;
      for (int y = 0; y < width; ++y) {
        for (int x = 0; x < width; ++x)
          sum += weight_in(weights, y, x) * at(y - radius, x - radius);
      }
      return sum;
    });
  };
  problem.tolerance = [=](const Shape&) { return Tolerance{.absolute = width * width * 0x1p-21}; };
  return problem;
}

template <class Cell>
std::vector<double> after_a_step(const Cell* cells, int planes, int rows, int cols) {
  const auto at = [&](int plane, int row, int col) -> double {
    const auto nearest_plane = static_cast<std::size_t>(std::clamp(plane, 0, planes - 1));
    return cells[(nearest_plane * rows + std::clamp(row, 0, rows - 1)) * cols +
                 std::clamp(col, 0, cols - 1)];
  };
  std::vector<double> next;
  next.reserve(static_cast<std::size_t>(planes) * rows * cols);
  for (int z = 0; z < planes; ++z) {
    for (int y = 0; y < rows; ++y) {
      for (int x = 0; x < cols; ++x) {
        const double neighbours = at(z - 1, y, x) + at(z + 1, y, x) + at(z, y - 1, x) +
                                  at(z, y + 1, x) + at(z, y, x - 1) + at(z, y, x + 1);
        next.push_back(at(z, y, x) + 0.125 * (neighbours - 6 * at(z, y, x)));
      }
    }
  }
  return next;
}

}  // namespace

Problem filter_problem(int radius) {
  const int width = 2 * radius + 1;
  return weighted_windows(radius, width, [=](const float* weights, int y, int x) -> double {
    return weights[y * width + x];
  });
}

Problem separable_problem(int radius) {
  const int width = 2 * radius + 1;
  return weighted_windows(radius, 2, [=](const float* factors, int y, int x) {
    return static_cast<double>(factors[y]) * factors[width + x];
  });
}

Problem heat_problem(int time_steps) {
  Problem problem;
  problem.extents = {"planes", "rows", "cols"};
  problem.shapes = {{1, 1, 1},    {1, 1, 9},    {9, 1, 1},   {2, 3, 2},
                    {12, 14, 30}, {13, 15, 31}, {25, 31, 65}};
  problem.long_shapes = {{7001, 2, 1}, {1, 70001, 2}, {2, 1, 70001}};
  problem.typical_shape = {64, 64, 64};
  problem.operands = [](const Shape& shape) -> std::vector<Layout> {
    return {Layout::volume("before", shape[0], shape[1], shape[2]),
            Layout::volume("after", shape[0], shape[1], shape[2])};
  };
  problem.solve = [=](Operands& data) {
    const auto step_from = [&](const auto* cells) {
      const auto extent = [&](const char* name) { return static_cast<int>(data.number(name)); };
      return after_a_step(cells, extent("planes"), extent("rows"), extent("cols"));
    };
    std::vector<double> cells = step_from(data.values<float>("before").data());
    for (int step = 1; step < time_steps; ++step) cells = step_from(cells.data());
    std::copy(cells.begin(), cells.end(), data.values<float>("after").begin());
  };
  problem.tolerance = [=](const Shape&) { return Tolerance{.absolute = time_steps * 0x1p-20}; };
  return problem;
}

}  // namespace warpbook
