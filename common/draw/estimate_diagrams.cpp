#include "common/draw/estimate_diagrams.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "common/draw/table.h"
#include "common/draw/terminal.h"

namespace warpbook {
namespace {

/// Its length, where the longest is 1.
double bar_of(const Estimate& estimate, Limit limit) {
  return estimate.limits.of(limit) /
         *std::max_element(estimate.limits.begin(), estimate.limits.end());
}

struct Pipe {
  Arithmetic kind;
  const char* name;
  double CardConstants::*rate;
  double operations_per_result;  ///< A multiply-add is two.
};

constexpr Pipe real_pipes[] = {
    {Arithmetic::fp32, "FP32", &CardConstants::fp32_results, 2},
    {Arithmetic::fp64, "FP64", &CardConstants::fp64_results, 2},
    {Arithmetic::fp16, "FP16", &CardConstants::fp16_results, 2},
    {Arithmetic::tensor, "tensor", &CardConstants::tensor_operations, 1}};

/// In operations a second.
double peak_of(const Pipe& pipe, const CardConstants& card) {
  return card.*pipe.rate * pipe.operations_per_result * card.multiprocessors *
         card.clocks_per_second();
}

}  // namespace

std::vector<Limit> limits_to_show(const std::vector<Estimate>& estimates) {
  std::vector<Limit> limits;
  for (std::size_t index = 0; index < limit_names.size(); ++index) {
    const auto limit = static_cast<Limit>(index);
    const auto matters = [&](const Estimate& estimate) {
      return estimate.obstacle.empty() && (bar_of(estimate, limit) >= 0.01 || limit == Limit::dram);
    };
    if (std::any_of(estimates.begin(), estimates.end(), matters)) limits.push_back(limit);
  }
  return limits;
}

std::string LimitBars::text() const {
  constexpr int longest = 40;
  std::string text;
  for (const Estimate& estimate : launch.estimates) {
    for (const Limit limit : limits_to_show({estimate})) {
      const std::string bar(std::lround(longest * bar_of(estimate, limit)), '#');
      const std::string line =
          fmt::format("    {:<21}{:>9}{}{}", names_of(limit).words,
                      duration(estimate.limits.of(limit)), bar.empty() ? "" : "  ", bar);
      text += (limit == estimate.limiter ? styled(line, Style::bold) : line) + "\n";
    }
  }
  return text;
}

std::string LimitBars::svg() const {
  constexpr double left = 180;
  constexpr double longest = 340;
  constexpr double pitch = 19;
  Svg svg;
  double down = 30;
  for (const Estimate& estimate : launch.estimates) {
    if (!estimate.obstacle.empty()) continue;
    down += 1.5 * pitch;
    svg.text({20, down},
             fmt::format("{}: an estimated {}, limited by {}", estimate.card,
                         duration(estimate.seconds), names_of(estimate.limiter).words),
             {.is_bold = true});
    for (const Limit limit : limits_to_show(launch.estimates)) {
      down += pitch;
      const double length = longest * bar_of(estimate, limit);
      const bool is_limiter = limit == estimate.limiter;
      svg.text({left - 8, down}, names_of(limit).words, {.anchor = Anchor::end});
      svg.box({left, down - 7}, {length, 14}, is_limiter ? palette::orange : palette::sky);
      svg.text({left + length + 6, down}, duration(estimate.limits.of(limit)),
               {.is_bold = is_limiter});
    }
  }
  const std::string title = "Estimated limits of " + launch.kernel;
  svg.text({20, 24}, title, {.size = 15, .is_bold = true});
  return svg.document(
      {std::max(left + longest + 90, 40 + 1.1 * Svg::text_width(title, 15)), down + 26}, title);
}

std::optional<Chart> roofline_of(const Launch& launch, const std::vector<CardConstants>& cards) {
  const Work work = launch.total_work();
  const auto operations_in = [&](const Pipe& pipe) {
    return static_cast<double>(work.arithmetic.at(static_cast<std::size_t>(pipe.kind)));
  };
  // The pipe that has most to do, for its speed.
  const auto load_of = [&](const Pipe& pipe) {
    double seconds = 0;
    for (const CardConstants& card : cards) seconds += operations_in(pipe) / peak_of(pipe, card);
    return seconds;
  };
  const Pipe& pipe = *std::max_element(
      std::begin(real_pipes), std::end(real_pipes),
      [&](const Pipe& one, const Pipe& other) { return load_of(one) < load_of(other); });
  const double operations = operations_in(pipe);

  Chart chart{fmt::format("Estimated place of {} on the {} roofline", launch.kernel, pipe.name),
              {"operations per byte of DRAM", Scale::log10},
              {"TFLOP/s", Scale::log10}};
  std::vector<const CardConstants*> drawn;
  std::vector<double> marks;  // Across: each point, and each roof's corner.
  for (std::size_t index = 0; index < cards.size(); ++index) {
    const Estimate& estimate = launch.estimates.at(index);
    if (operations == 0 || estimate.dram_bytes == 0) continue;
    const CardConstants& card = *drawn.emplace_back(&cards[index]);
    const Point point{operations / estimate.dram_bytes, operations / estimate.seconds / 1e12};
    chart.series.push_back({"on " + card.name, {point}, Series::Look::points});
    marks.insert(marks.end(), {point.x, peak_of(pipe, card) / card.dram_gb_per_second / 1e9});
  }
  if (drawn.empty()) return std::nullopt;
  const auto [least, most] = std::minmax_element(marks.begin(), marks.end());
  std::vector<Series> roofs;
  roofs.reserve(drawn.size());
  for (const CardConstants* card : drawn) {
    roofs.push_back(roofline_series(card->name + "'s roof", card->dram_gb_per_second / 1e3,
                                    peak_of(pipe, *card) / 1e12, *least / 2, *most * 2));
  }
  chart.series.insert(chart.series.begin(), roofs.begin(), roofs.end());
  return chart;
}

}  // namespace warpbook
