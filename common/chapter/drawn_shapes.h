/// @file
/// How a last step fares on shapes that nobody chose.
#pragma once

#include "common/chapter/chapter.h"

namespace warpbook {

/// `--draw SEED`.
Flag draw_flag();

/// That flag's seed, or else the one that recordings use.
std::uint64_t draw_seed(const Lab& lab);

inline constexpr int drawn_shapes = 40;

/// Log-uniform from 1 to 2^`most_power`. From 8 on, four in five are multiples of 8.
int draw_extent(InputSet::Random& random, int most_power);

/// Products of at least 2^28 multiply-adds, with extents up to 65,536, and then layers of language
/// models. So that the host can check them, none has more than 2^37, or a matrix of over 2^28
/// items.
std::vector<Shape> draw_products(std::uint64_t seed);

/// Shows the table "drawn", with each shape's share, and "drawn-summary". The study's first step is
/// the workbook's, and its last the yardstick. It needs a GPU.
void compare_on_drawn(Lab& lab, const Study& study, const std::vector<Shape>& shapes);

}  // namespace warpbook
