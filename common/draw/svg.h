/// @file
/// A small SVG canvas, and the palette that every figure shares.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace warpbook {

/// One colour, for a figure and for a terminal.
struct Colour {
  const char* svg;
  int terminal;
  bool is_dark = false;  ///< Whether text on it should be white.
};

/// Okabe and Ito's colours, which stay distinct under the common kinds of colour blindness.
namespace palette {
inline constexpr Colour blue{"#0072B2", 32, true};
inline constexpr Colour orange{"#E69F00", 214};
inline constexpr Colour green{"#009E73", 36, true};
inline constexpr Colour purple{"#CC79A7", 175};
inline constexpr Colour sky{"#56B4E9", 75};
inline constexpr Colour red{"#D55E00", 166, true};
inline constexpr Colour yellow{"#F0E442", 185};
inline constexpr Colour grey{"#DDDDDD", 245};
inline constexpr Colour ink{"#222222", 245, true};
inline constexpr Colour paper{"#FFFFFF", 245};
inline constexpr std::array series{blue, orange, green, purple, sky, red, ink};
}  // namespace palette

struct Point {
  double x;
  double y;
};

enum class Anchor { start, middle, end };

struct Font {
  double size = 13;
  Anchor anchor = Anchor::start;
  Colour colour = palette::ink;
  bool is_bold = false;
  bool is_upright = false;  ///< Turned to read from bottom to top.
};

struct Pen {
  Colour colour = palette::ink;
  double width = 1;
  bool is_dashed = false;
};

/// Each figure brings its own white card, so it reads the same on a light page and a dark one.
class Svg {
 public:
  void box(Point corner, Point size, Colour fill);
  /// Diagonal lines over a box, for a meaning that must not rest on colour alone.
  void hatch(Point corner, Point size);
  void line(const std::vector<Point>& points, Pen pen);
  /// A small symbol. Each `kind` has its own outline.
  void marker(Point centre, std::size_t kind, Colour fill);
  /// `at` is level with the middle of the letters.
  void text(Point at, std::string_view words, Font font = {});

  [[nodiscard]] std::string document(Point size, std::string_view title) const;

  /// Enough room for these words in any likely font.
  static double text_width(std::string_view words, double size = 13) {
    return 0.58 * size * static_cast<double>(words.size());
  }

 private:
  std::string body_;
};

/// Text that stays text inside XML or HTML.
std::string escape_markup(std::string_view text);

}  // namespace warpbook
