// Estimates how long each way to share out a product would take. Blocks run in waves, of as many as
// fit on the card. Only the last wave can leave multiprocessors idle, so only its tiles are split.
#include "plan.h"

#include <algorithm>

namespace {

// In clocks, as on an H100. Only their rough size matters.
constexpr double multiply_adds_per_clock = 128;
constexpr double block_start = 2000;         // Until a block's first slice has arrived.
constexpr double clocks_per_cell = 0.1;      // For a block to store its sums.
constexpr double slowdown_alone = 1.07;      // Of a block that lacks the company it was made for.
constexpr double second_launch = 8000;       // For the kernel that adds the parts up.
constexpr double cells_added_per_clock = 3;  // On each multiprocessor.

constexpr int part_unit = 16;  // Parts are whole slices, whatever the tile.

int divide_up(long long count, long long size) { return static_cast<int>((count - 1) / size + 1); }

double block_clocks(const TileChoice& tile, int length) {
  const double per_cell = length / multiply_adds_per_clock / tile.efficiency + clocks_per_cell;
  // A block's start is partly hidden if it has company.
  return block_start / tile.residents + per_cell * tile.rows * tile.cols;
}

double wave_clocks(const TileChoice& tile, int blocks, int length, int multiprocessors) {
  const int rounds = divide_up(blocks, multiprocessors);
  return rounds * block_clocks(tile, length) * (rounds < tile.residents ? slowdown_alone : 1);
}

int last_wave(const Plan& whole, int multiprocessors) {
  return whole.whole_tiles % (multiprocessors * tile_choices()[whole.tile].residents);
}

// `whole` with its last wave cut into parts of this length.
Plan split_last_wave(const Plan& whole, int k, int part_length, int multiprocessors) {
  const TileChoice& tile = tile_choices()[whole.tile];
  const int tiles = last_wave(whole, multiprocessors);
  const int long_parts = tiles * (k / part_length);
  const int rounds = divide_up(long_parts, multiprocessors);
  const double long_clocks = block_clocks(tile, part_length);
  double clocks = wave_clocks(tile, long_parts, part_length, multiprocessors);

  if (k % part_length != 0) {
    // The short parts start last. They go one after another into the gaps beside the long ones,
    // unless there is room to share a long one's multiprocessor.
    const double short_clocks = block_clocks(tile, k % part_length);
    const int per_gap = tile.residents == 1 ? static_cast<int>(long_clocks / short_clocks) : 1;
    const int left_over = tiles - (rounds * multiprocessors - long_parts) * per_gap;
    if (left_over > 0) clocks += divide_up(left_over, multiprocessors) * short_clocks;
  }

  const int parts = divide_up(k, part_length);
  const double cells = (parts + 1.0) * tiles * tile.rows * tile.cols;
  clocks += second_launch + cells / cells_added_per_clock / multiprocessors;
  const int whole_tiles = whole.whole_tiles - tiles;
  if (whole_tiles > 0) clocks += wave_clocks(tile, whole_tiles, k, multiprocessors);
  return {whole.tile, whole_tiles, tiles, part_length, parts, clocks};
}

}  // namespace

Plan plan_without_split(int tile, int m, int n, int k, int multiprocessors) {
  const TileChoice& choice = tile_choices()[tile];
  const int tiles = divide_up(m, choice.rows) * divide_up(n, choice.cols);
  return {tile, tiles, 0, k, 1, wave_clocks(choice, tiles, k, multiprocessors)};
}

Plan plan_with_tile(int tile, int m, int n, int k, int multiprocessors) {
  const Plan whole = plan_without_split(tile, m, n, k, multiprocessors);
  Plan best = whole;
  if (last_wave(whole, multiprocessors) == 0) return best;

  const auto consider = [&](long long numerator, int denominator) {
    const long long length = 1LL * divide_up(k * numerator, denominator * part_unit) * part_unit;
    if (length >= k) return;
    const Plan plan = split_last_wave(whole, k, static_cast<int>(length), multiprocessors);
    if (plan.clocks < best.clocks) best = plan;
  };
  // Equal parts, and then a long part and a short one.
  for (int parts = 2; parts <= std::min(multiprocessors, k / part_unit); ++parts)
    consider(1, parts);
  for (int share = 17; share < 32; ++share) consider(share, 32);
  return best;
}

Plan best_plan(int m, int n, int k, int multiprocessors) {
  Plan best = plan_with_tile(0, m, n, k, multiprocessors);
  for (int tile = 1; tile < static_cast<int>(tile_choices().size()); ++tile) {
    const Plan plan = plan_with_tile(tile, m, n, k, multiprocessors);
    if (plan.clocks < best.clocks) best = plan;
  }
  return best;
}
