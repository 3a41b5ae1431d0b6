#include "common/draw/svg.h"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

namespace warpbook {
namespace {

/// Rounded, so that files are small and the same on every machine.
std::string number(double value) {
  return fmt::format("{:g}", std::round(value * 100) / 100 + 0.0);
}

std::string coordinates(const std::vector<Point>& points) {
  std::string text;
  for (const Point& point : points) {
    text += fmt::format("{}{},{}", text.empty() ? "" : " ", number(point.x), number(point.y));
  }
  return text;
}

std::string rectangle(Point corner, Point size, std::string_view fill) {
  return fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" fill="{}"/>)"
                     "\n",
                     number(corner.x), number(corner.y), number(size.x), number(size.y), fill);
}

}  // namespace

void Svg::box(Point corner, Point size, Colour fill) { body_ += rectangle(corner, size, fill.svg); }

void Svg::hatch(Point corner, Point size) { body_ += rectangle(corner, size, "url(#hatch)"); }

void Svg::line(const std::vector<Point>& points, Pen pen) {
  body_ += fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="{}"{}/>)"
                       "\n",
                       coordinates(points), pen.colour.svg, number(pen.width),
                       pen.is_dashed ? R"( stroke-dasharray="6 4")" : "");
}

void Svg::marker(Point centre, std::size_t kind, Colour fill) {
  struct Outline {
    int corners;
    double turn;
  };
  constexpr std::array<Outline, 6> outlines{{{12, 0}, {4, 0.5}, {3, 0}, {4, 0}, {3, 0.5}, {5, 0}}};
  const Outline outline = outlines.at(kind % outlines.size());
  const double radius = 4 + 6.0 / outline.corners;
  std::vector<Point> corners;
  for (int corner = 0; corner < outline.corners; ++corner) {
    const double angle = 2 * std::numbers::pi * (corner + outline.turn) / outline.corners;
    corners.push_back({centre.x + radius * std::sin(angle), centre.y - radius * std::cos(angle)});
  }
  body_ += fmt::format(R"(<polygon points="{}" fill="{}"/>)"
                       "\n",
                       coordinates(corners), fill.svg);
}

void Svg::text(Point at, std::string_view words, Font font) {
  constexpr std::array anchors{"start", "middle", "end"};
  const std::string turn = font.is_upright ? fmt::format(R"-( transform="rotate(-90 {} {})")-",
                                                         number(at.x), number(at.y))
                                           : "";
  body_ +=
      fmt::format(R"(<text x="{}" y="{}" font-size="{}" text-anchor="{}" fill="{}"{}{}>{}</text>)"
                  "\n",
                  number(at.x), number(at.y + 0.35 * font.size), number(font.size),
                  anchors.at(static_cast<std::size_t>(font.anchor)), font.colour.svg,
                  font.is_bold ? R"( font-weight="bold")" : "", turn, escape_markup(words));
}

std::string Svg::document(Point size, std::string_view title) const {
  return fmt::format(
      R"-(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" font-family="Helvetica, Arial, sans-serif" role="img">
<title>{2}</title>
<style>rect {{ shape-rendering: crispEdges }}</style>
<pattern id="hatch" width="7" height="7" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><path d="M1 0V7" stroke="#222222" stroke-opacity="0.55"/></pattern>
<rect width="{0}" height="{1}" rx="8" fill="#FFFFFF"/>
{3}</svg>
)-",
      std::ceil(size.x), std::ceil(size.y), escape_markup(title), body_);
}

std::string escape_markup(std::string_view text) {
  std::string safe;
  for (const char letter : text) {
    switch (letter) {
      case '&': safe += "&amp;"; break;
      case '<': safe += "&lt;"; break;
      case '>': safe += "&gt;"; break;
      case '"': safe += "&quot;"; break;
      default: safe += letter;
    }
  }
  return safe;
}

}  // namespace warpbook
