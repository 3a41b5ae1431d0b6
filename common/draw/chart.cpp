#include "common/draw/chart.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "common/draw/terminal.h"

namespace warpbook {
namespace {

/// Lays one axis out between round numbers.
class Ruler {
 public:
  Ruler(const Chart& chart, const Axis& axis, double Point::*coordinate) : scale_(axis.scale) {
    double least = scale_ == Scale::linear ? 0 : std::numeric_limits<double>::max();
    double most = std::numeric_limits<double>::lowest();
    for (const Series& series : chart.series) {
      for (const Point& point : series.points) {
        least = std::min(least, stretched(point.*coordinate));
        most = std::max(most, stretched(point.*coordinate));
      }
    }
    if (most < least) least = most = 0;
    if (scale_ == Scale::linear && most > least) {
      step_ = std::pow(10, std::floor(std::log10(most - least)) - 1);
    }
    constexpr double most_steps = 9;
    for (std::size_t growth = 0; (most - least) / step_ > most_steps; ++growth) {
      step_ *= scale_ == Scale::linear && growth % 3 == 1 ? 2.5 : 2;
    }
    low_ = std::floor(least / step_ + 1e-9) * step_;
    steps_ = std::max(1, static_cast<int>(std::ceil((most - low_) / step_ - 1e-9)));
  }

  /// From 0 to 1.
  [[nodiscard]] double place(double value) const {
    return (stretched(value) - low_) / (step_ * steps_);
  }
  [[nodiscard]] int steps() const { return steps_; }

  [[nodiscard]] std::string label(int step) const {
    const double tick = low_ + step * step_;
    const double base = scale_ == Scale::log2 ? 2 : 10;
    return fmt::format("{:.7g}", scale_ == Scale::linear ? tick : std::pow(base, tick));
  }

 private:
  [[nodiscard]] double stretched(double value) const {
    if (scale_ == Scale::linear) return value;
    constexpr double floor = 1e-18;  // An error of exactly 0 has no logarithm.
    return std::log(std::max(value, floor)) / std::log(scale_ == Scale::log2 ? 2 : 10);
  }

  Scale scale_;
  double low_ = 0;
  double step_ = 1;
  int steps_ = 1;
};

/// Maps a chart's values into a box whose corner is at the top left.
struct Plot {
  Ruler across;
  Ruler up;
  Point corner;
  Point size;

  Plot(const Chart& chart, Point top_left, Point extent)
      : across(chart, chart.x, &Point::x),
        up(chart, chart.y, &Point::y),
        corner(top_left),
        size(extent) {}

  [[nodiscard]] Point at_shares(double x, double y) const {
    return {corner.x + x * size.x, corner.y + (1 - y) * size.y};
  }

  [[nodiscard]] std::vector<Point> places(const Series& series) const {
    std::vector<Point> points;
    points.reserve(series.points.size());
    for (const Point& point : series.points) {
      points.push_back(at_shares(across.place(point.x), up.place(point.y)));
    }
    return points;
  }
};

Colour colour_of(std::size_t series) { return palette::series.at(series % palette::series.size()); }

void draw_series(Svg& svg, const Series& series, std::size_t index, const std::vector<Point>& line,
                 const std::vector<Point>& markers) {
  const bool is_ceiling = series.look == Series::Look::ceiling;
  if (series.look != Series::Look::points) svg.line(line, {colour_of(index), 2, is_ceiling});
  if (is_ceiling) return;
  for (const Point& point : markers) svg.marker(point, index, colour_of(index));
}

void draw_axes(Svg& svg, const Chart& chart, const Plot& plot) {
  for (int step = 0; step <= plot.across.steps(); ++step) {
    const double share = 1.0 * step / plot.across.steps();
    const Point foot = plot.at_shares(share, 0);
    svg.line({foot, plot.at_shares(share, 1)}, {palette::grey});
    svg.text({foot.x, foot.y + 16}, plot.across.label(step), {12, Anchor::middle});
  }
  for (int step = 0; step <= plot.up.steps(); ++step) {
    const double share = 1.0 * step / plot.up.steps();
    const Point side = plot.at_shares(0, share);
    svg.line({side, plot.at_shares(1, share)}, {palette::grey});
    svg.text({side.x - 8, side.y}, plot.up.label(step), {12, Anchor::end});
  }
  svg.line({plot.at_shares(0, 1), plot.at_shares(0, 0), plot.at_shares(1, 0)}, {});
  const Point below = plot.at_shares(0.5, 0);
  svg.text({below.x, below.y + 40}, chart.x.title, {.anchor = Anchor::middle});
  svg.text({20, plot.at_shares(0, 0.5).y}, chart.y.title,
           {.anchor = Anchor::middle, .is_upright = true});
}

using Characters = std::vector<std::vector<std::string>>;

void type_series(Characters& screen, const Series& series, const std::vector<Point>& places,
                 const std::string& symbol) {
  const auto put = [&](Point at) { screen.at(std::lround(at.y)).at(std::lround(at.x)) = symbol; };
  for (std::size_t index = 0; index < places.size(); ++index) {
    put(places[index]);
    if (series.look != Series::Look::ceiling || index == 0) continue;
    const Point from = places[index - 1];
    const Point to = places[index];
    for (int column = 1; column < to.x - from.x; ++column) {
      put({from.x + column, std::lerp(from.y, to.y, column / (to.x - from.x))});
    }
  }
}

}  // namespace

std::string Chart::svg() const {
  const Plot plot(*this, {80, 52}, {560, 300});
  Svg svg;
  svg.text({20, 24}, title, {.size = 15, .is_bold = true});
  draw_axes(svg, *this, plot);
  Point key{plot.corner.x, plot.corner.y + plot.size.y + 68};
  const double right = plot.corner.x + plot.size.x + 32;
  for (std::size_t index = 0; index < series.size(); ++index) {
    const std::vector<Point> places = plot.places(series[index]);
    draw_series(svg, series[index], index, places, places);
    const double width = 48 + Svg::text_width(series[index].name);
    if (key.x + width > right) key = {plot.corner.x, key.y + 22};
    draw_series(svg, series[index], index, {key, {key.x + 26, key.y}}, {{key.x + 13, key.y}});
    svg.text({key.x + 32, key.y}, series[index].name);
    key.x += width;
  }
  const double bold_title = 1.1 * Svg::text_width(title, 15);
  return svg.document({std::max(right, 40 + bold_title), key.y + 22}, title);
}

std::string Chart::text() const {
  const int lines_per_step = 2;
  const int columns_per_step = 8;
  Plot plot(*this, {0, 0}, {0, 0});
  const int height = plot.up.steps() * lines_per_step;
  const int width = plot.across.steps() * columns_per_step;
  plot.size = {1.0 * width, 1.0 * height};

  Characters screen(height + 1, std::vector<std::string>(width + 1, " "));
  std::string legend;
  std::size_t ceilings = 0;
  for (std::size_t index = 0; index < series.size(); ++index) {
    constexpr std::string_view rules = "-=~_";
    const char letter = series[index].look == Series::Look::ceiling
                            ? rules[ceilings++ % rules.size()]
                            : static_cast<char>('a' + index - ceilings);
    const std::string symbol = coloured(std::string(1, letter), colour_of(index).terminal);
    type_series(screen, series[index], plot.places(series[index]), symbol);
    legend += fmt::format("{:11}{} {}\n", "", symbol, series[index].name);
  }

  std::string text = fmt::format("  {}\n  {}\n", styled(title, Style::bold), y.title);
  for (int line = 0; line <= height; ++line) {
    const bool has_tick = line % lines_per_step == 0;
    text += fmt::format("{:>9} |", has_tick ? plot.up.label((height - line) / lines_per_step) : "");
    for (const std::string& character : screen[line]) text += character;
    text.erase(text.find_last_not_of(' ') + 1) += '\n';
  }
  text += fmt::format("{:10}+{}\n{:11}", "", std::string(width + 1, '-'), "");
  for (int step = 0; step <= plot.across.steps(); ++step) {
    text += fmt::format("{:{}}", plot.across.label(step), columns_per_step);
  }
  return fmt::format("{}{}\n{}", text, x.title, legend);
}

Series roofline_series(std::string name, double bandwidth, double peak, double left, double right) {
  Series line{std::move(name), {}, Series::Look::ceiling};
  const double ridge = std::clamp(peak / bandwidth, left, right);
  // The slope is a curve unless both axes have the same kind of scale.
  for (int step = 0; left * std::pow(1.1, step) < ridge; ++step) {
    const double intensity = left * std::pow(1.1, step);
    line.points.push_back({intensity, intensity * bandwidth});
  }
  const double top = std::min(peak, right * bandwidth);
  line.points.insert(line.points.end(), {{ridge, top}, {right, top}});
  return line;
}

}  // namespace warpbook
