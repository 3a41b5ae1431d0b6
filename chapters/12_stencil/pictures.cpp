#include "chapters/12_stencil/pictures.h"

#include <fmt/format.h>

#include <cmath>

#include "chapters/12_stencil/photo_file.h"
#include "chapters/12_stencil/steps/steps.h"
#include "common/base/error.h"
#include "common/cuda/buffer.h"
#include "common/draw/terminal.h"
#include "common/draw/values_diagram.h"
#include "common/emulator/emulator.h"

using namespace warpbook;

namespace {

using Filter = void (*)(const float*, const float*, float*, int, int);

std::vector<float> filtered(Filter filter, const std::vector<float>& weights,
                            const std::vector<float>& pixels, int rows, int cols) {
  const DeviceBuffer<float> in(pixels);
  const DeviceBuffer<float> out(pixels.size());
  filter(in.data(), weights.data(), out.data(), rows, cols);
  check_launch();
  return out.download();
}

ValuesDiagram::Cell cell_of(float value) {
  return {std::to_string(std::lround(value)), value != 0};
}

// With every weight 1, an image of one lit pixel shows how often the window takes that pixel.
Picture window_picture() {
  constexpr int rows = 6;
  constexpr int cols = 9;
  constexpr int watched = 1 * cols + 4;
  ValuesDiagram diagram{"How often the output at row 1, column 4 takes each pixel", "column", "row",
                        "in its window"};
  for (int row = 0; row < rows; ++row) {
    diagram.add_row(std::to_string(row), cols, [&](int col) {
      std::vector<float> image(std::size_t{rows} * cols);
      image[row * cols + col] = 1;
      return cell_of(
          filtered(filter_strips<2>, std::vector<float>(25, 1), image, rows, cols)[watched]);
    });
  }
  return diagram.picture();
}

Picture spread_picture() {
  constexpr int length = 11;
  std::vector<float> rod(length);
  rod[length / 2] = 512;
  ValuesDiagram diagram{"Heat spreads along a rod", "cell", "time step", "reached so far"};
  for (int step = 0; step <= 3; ++step) {
    diagram.add_row(std::to_string(step), length, [&](int cell) { return cell_of(rod[cell]); });
    const DeviceBuffer<float> before(rod);
    const DeviceBuffer<float> after(length);
    heat_marching(before.data(), after.data(), 1, 1, length);
    check_launch();
    rod = after.download();
  }
  return diagram.picture();
}

// A bell curve of 17 factors that add up to 1, for the rows and again for the columns.
std::vector<float> blur_factors() {
  std::vector<float> factors{1};
  for (int step = 0; step < 16; ++step) {
    factors.push_back(0);
    for (std::size_t index = factors.size() - 1; index > 0; --index)
      factors[index] = (factors[index] + factors[index - 1]) / 2;
    factors[0] /= 2;
  }
  std::vector<float> both = factors;
  both.insert(both.end(), factors.begin(), factors.end());
  return both;
}

// `own` times the pixel, plus `contrast` times its difference from the mean of its window.
std::vector<float> contrast_weights(float own, float contrast) {
  std::vector<float> weights(25, -contrast / 25);
  weights[12] += own + contrast;
  return weights;
}

}  // namespace

void draw_small_runs(Lab& lab) {
  lab.page().figure("window", window_picture());
  lab.page().figure("spread", spread_picture());
}

void filter_a_photo(Lab& lab) {
  const fs::path file = lab.flag("image");
  const std::size_t most_pixels = emulator::is_present() ? 1 << 24 : 1 << 27;
  const Photo photo = read_photo(file, most_pixels);

  struct Effect {
    const char* name;
    Filter filter;
    std::vector<float> weights;
  };
  // The edges section checks these kernels. Here the emulator need only run them.
  emulator::configure({.traced_accesses = 1, .experiment = emulator::Experiment::values_only});
  for (const auto& [name, filter, weights] :
       {Effect{"blurred", filter_separable<8>, blur_factors()},
        Effect{"sharpened", filter_strips<2>, contrast_weights(1, 2)},
        Effect{"edges", filter_strips<2>, contrast_weights(0, 8)}}) {
    const fs::path saved =
        fs::path(lab.flag("save-in")) / fmt::format("{}-{}.png", file.stem().string(), name);
    check_writable(saved);
    const Progress working("Making " + display_path(saved));
    Photo result{photo.rows, photo.cols};
    for (std::size_t colour = 0; colour < photo.colours.size(); ++colour)
      result.colours.at(colour) =
          filtered(filter, weights, photo.colours.at(colour), photo.rows, photo.cols);
    write_png(saved, result);
    lab.page().verbatim("Wrote " + display_path(saved));
  }
  emulator::configure({.print_faults = false});
}
