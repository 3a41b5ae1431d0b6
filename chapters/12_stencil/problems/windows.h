// For the problems whose outputs each depend on a window of an image, or of a rod.
#pragma once

#include <algorithm>
#include <vector>

#include "common/verify/shapes.h"

namespace warpbook {

/// Each pixel of `out` is `rule(at)`, where at(y, x) is the pixel of `in` that lies so far below it
/// and to its right. Beyond an edge, the nearest pixel stands in.
template <class Rule>
void for_each_window(Operands& data, Rule rule) {
  const auto rows = static_cast<int>(data.number("rows"));
  const auto cols = static_cast<int>(data.number("cols"));
  const float* const in = data.values<float>("in").data();
  float* out = data.values<float>("out").data();
  for (int row = 0; row < rows; ++row) {
    for (int col = 0; col < cols; ++col) {
      *out++ = static_cast<float>(rule([&](int y, int x) -> double {
        const auto nearest_row = static_cast<std::size_t>(std::clamp(row + y, 0, rows - 1));
        return in[nearest_row * cols + std::clamp(col + x, 0, cols - 1)];
      }));
    }
  }
}

/// `terms` is how many numbers below 1 an output adds up.
template <class Rule>
Problem window_problem(int terms, Rule rule) {
  Problem problem = matrix_problem();
  problem.operands = [](const Shape& shape) -> std::vector<Layout> {
    return {Layout("in", shape[0], shape[1]), Layout("out", shape[0], shape[1])};
  };
  problem.solve = [=](Operands& data) { for_each_window(data, rule); };
  problem.tolerance = [=](const Shape&) { return Tolerance{.absolute = terms * 0x1p-21}; };
  return problem;
}

/// Heat flows along a rod for that many time steps. A cell at either end is its own neighbour. With
/// a `margin`, the rod is first made that much longer at each end, by copies of its end cells.
inline void warm_rod(Operands& data, int steps, std::ptrdiff_t margin = 0) {
  const auto before = data.values<float>("before");
  std::vector<double> rod(margin, before.front());
  rod.insert(rod.end(), before.begin(), before.end());
  rod.insert(rod.end(), margin, before.back());
  for (int step = 0; step < steps; ++step) {
    const std::vector<double> old = rod;
    for (std::size_t cell = 0; cell < rod.size(); ++cell) {
      const double neighbours =
          old[cell == 0 ? 0 : cell - 1] + old[std::min(cell + 1, rod.size() - 1)];
      rod[cell] += 0.25 * (neighbours - 2 * old[cell]);
    }
  }
  std::copy(rod.begin() + margin, rod.end() - margin, data.values<float>("after").begin());
}

inline Problem rod_problem(int steps) {
  Problem problem = vector_problem();
  problem.operands = [](const Shape& shape) -> std::vector<Layout> {
    return {Layout::list("before", shape[0]), Layout::list("after", shape[0]).as_output(),
            Layout::scratch("spare", shape[0], Number::float32)};
  };
  problem.solve = [=](Operands& data) { warm_rod(data, steps); };
  problem.mistakes = {
      {"the last time step were left out", [=](Operands& data) { warm_rod(data, steps - 1); },
       "Which array does the last step write?"},
      {"the rod went on beyond its ends", [=](Operands& data) { warm_rod(data, steps, steps); },
       "Clamping the load is right only for the first step. An end cell must be its own "
       "neighbour at every step."}};
  problem.tolerance = [=](const Shape&) { return Tolerance{.absolute = steps * 0x1p-21}; };
  return problem;
}

}  // namespace warpbook
