// Small rows, value by value.
#include "chapters/15_softmax/pictures.h"

#include <fmt/format.h>

#include <cmath>

#include "chapters/15_softmax/steps/steps.h"
#include "common/cuda/buffer.h"
#include "common/draw/values_diagram.h"

using namespace warpbook;

namespace {

std::vector<float> through(void (*step)(const float*, float*, int, int),
                           const std::vector<float>& row) {
  const DeviceBuffer<float> in(row);
  const DeviceBuffer<float> out(row.size());
  step(in.data(), out.data(), 1, static_cast<int>(row.size()));
  check_launch();
  return out.download();
}

Picture overflow_picture() {
  ValuesDiagram diagram{"Softmax of the same differences, further and further from zero", "column",
                        "row", "wrong"};
  for (const float offset : {0.0F, 87.0F, -200.0F}) {
    const std::vector<float> row{offset + 1, offset + 2, offset + 3};
    const std::vector<float> right = through(softmax_three_passes, row);
    const auto add = [&](const std::string& name, const std::vector<float>& values) {
      diagram.add_row(fmt::format("{}, {}, {}: {}", row[0], row[1], row[2], name), 3, [&](int col) {
        return ValuesDiagram::Cell{
            std::isnan(values[col]) ? "NaN" : fmt::format("{:.2f}", values[col]),
            !(std::abs(values[col] - right[col]) < 1e-5)};
      });
    };
    add("step 1", through(softmax_plain, row));
    add("step 2", right);
  }
  return diagram.picture();
}

Picture runs_picture() {
  constexpr int cols = 15;
  ValuesDiagram diagram{"Which of four lanes holds each float, in rows of 15", "column", "row",
                        "a loose value"};
  for (int row = 0; row < 4; ++row) {
    const int head = (4 - row * cols % 4) % 4;
    const int tail = head + (cols - head) / 4 * 4;
    diagram.add_row(std::to_string(row), cols, [&](int col) {
      const int lane = col < head ? col : col >= tail ? head + col - tail : (col - head) / 4;
      return ValuesDiagram::Cell{std::to_string(lane), col < head || col >= tail};
    });
  }
  return diagram.picture();
}

}  // namespace

void draw_small_rows(Lab& lab) {
  lab.page().figure("overflow", overflow_picture());
  lab.page().figure("runs", runs_picture());
}
