#include "common/chapter/drawn_shapes.h"

#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <cmath>

#include "common/base/command_line.h"
#include "common/chapter/mean_share.h"
#include "common/chapter/step_columns.h"

namespace warpbook {
namespace {

int seed_in(const std::string& text) {
  return text.empty() ? 0 : whole_number(text, "--draw", 0, INT_MAX);
}

}  // namespace

Flag draw_flag() {
  return {"draw", "Time the last step on random shapes, drawn from this seed.", "", seed_in};
}

std::uint64_t draw_seed(const Lab& lab) {
  constexpr int recorded = 1231;
  return lab.flag("draw").empty() ? recorded : seed_in(lab.flag("draw"));
}

int draw_extent(InputSet::Random& random, int most_power) {
  const auto extent = static_cast<int>(std::lround(std::exp2(most_power * random.fraction())));
  return random.below(5) > 0 && extent >= 8 ? (extent + 4) / 8 * 8 : extent;
}

std::vector<Shape> draw_products(std::uint64_t seed) {
  InputSet::Random random{seed};
  std::vector<Shape> shapes;
  while (shapes.size() < drawn_shapes) {
    const Shape shape{draw_extent(random, 16), draw_extent(random, 16), draw_extent(random, 16)};
    const double work = 1.0 * shape[0] * shape[1] * shape[2];
    if (work >= 0x1p28 && work <= 0x1p37 && work / std::ranges::min(shape) <= 0x1p28)
      shapes.push_back(shape);
  }
  // Llama 2's three widths of layer, at 7 billion parameters, for so many tokens. Then GPT-2's.
  for (const int tokens : {1, 16, 128, 2048})
    shapes.insert(shapes.end(),
                  {{tokens, 4096, 4096}, {tokens, 11008, 4096}, {tokens, 4096, 11008}});
  shapes.insert(shapes.end(), {{1024, 3072, 768}, {1024, 768, 3072}, {1024, 50257, 768}});
  return shapes;
}

void compare_on_drawn(Lab& lab, const Study& study, const std::vector<Shape>& shapes) {
  if (!lab.needs_gpu()) return;
  const std::string& own = study.steps.front().name;
  const std::string& yardstick = study.steps.back().name;
  const ShapeRows rows = run_shapes(lab, {study}, shapes);
  const std::string subject =
      fmt::format("The step {}, as a share of {}, with seed {}.", own, yardstick, draw_seed(lab));
  show_table(lab, "drawn", rows,
             {columns::shape("shape"), columns::of_step(own, columns::time()),
              columns::of_step(own, columns::share_of("share", yardstick, 2)),
              columns::of_step(own, columns::check())},
             subject);

  const std::optional<double> mean = mean_share(rows, own, yardstick);
  if (!mean) return;
  std::vector<std::pair<double, Shape>> shares;
  for (const ShapeRow& row : rows) {
    if (const auto& time = row.find(own)->time)
      shares.emplace_back(time->share_of(yardstick), row.shape);
  }
  std::ranges::sort(shares);
  const Row summary{std::to_string(shares.size()), fixed(*mean, 2),
                    fixed(shares[shares.size() / 2].first, 2), fixed(shares[0].first, 2),
                    to_text(shares[0].second)};
  show_table(lab, "drawn-summary", std::vector<Row>{summary},
             fields({"shapes", "geometric mean", "median", "worst", "at"}, Origin::measured),
             subject);
}

}  // namespace warpbook
