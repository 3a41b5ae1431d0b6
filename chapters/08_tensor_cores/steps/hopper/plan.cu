// Estimates how long each way to share out a product would take. Clusters run in waves, of as many
// as fit on the card. Only the last wave can leave multiprocessors idle, so only its tiles are
// split.
#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string>

#include "k_tile.h"
#include "plan.h"

namespace bf16 {
namespace {

// All of these are fitted to an H100's times on drawn shapes.
// For one k-tile, in clocks.
constexpr double clocks_per_sum = 0.0275;  // The tensor cores' own time.
constexpr double clocks_per_warpgroup = 51;
constexpr double least_clocks = 260;
constexpr double clocks_per_row = 1.75;  // To arrive in shared memory, by TMA.
constexpr double clocks_per_row_in_pairs = 6.8;
constexpr double l2_rows_per_clock = 48.5;     // For the whole card.
constexpr double more_l2_if_straddling = 0.6;  // For rows that start in the middle of a sector.
constexpr double load_latency = 1500;          // It is shared among the stages.
// For one tile, in clocks.
constexpr double tile_start = 270;
constexpr double clocks_per_store = 0.063;
constexpr double more_if_unaligned = 0.17;
// For the whole product, in microseconds.
constexpr double clocks_per_microsecond = 1750;
constexpr double bytes_per_microsecond = 2.8e6;
constexpr double cluster_start = 0.4;
constexpr double second_launch = 2.9;
constexpr double sums_added_per_microsecond = 8.7e5;

// About the longest of several things that overlap, and a little more when they are close.
template <class... Times>
double overlapped(Times... times) {
  return std::sqrt(std::sqrt(((times * times * times * times) + ...)));
}

struct Estimator {
  int m, n, k;
  Alignment alignment;

  [[nodiscard]] int k_tiles() const { return tiles_along(k, k_tile_depth); }

  [[nodiscard]] double k_tile_clocks(const Plan& plan, const TileChoice& tile) const {
    const double rows = std::min(tile.rows, m);
    const double cols = std::min(tile.cols, n);
    const double from_l2 = (rows * plan.cluster.down + cols * plan.cluster.across) * plan.clusters;
    const bool straddles = k % (2 * chunk_values) == chunk_values;
    return overlapped(
        clocks_per_sum * tile.rows * tile.cols + clocks_per_warpgroup * tile.rows / 64,
        least_clocks, (plan.uses_tma ? clocks_per_row : clocks_per_row_in_pairs) * (rows + cols),
        from_l2 / l2_rows_per_clock * (straddles ? 1 + more_l2_if_straddling : 1),
        load_latency / tile.stages);
  }

  [[nodiscard]] double microseconds(const Plan& plan, const TileChoice& tile) const {
    const auto waves = [&](int pieces) { return (pieces + plan.clusters - 1) / plan.clusters; };
    const double sums = 1.0 * std::min(tile.rows, m) * std::min(tile.cols, n);
    const double storing =
        clocks_per_store * sums + (n % chunk_values == 0
                                       ? 0
                                       : more_if_unaligned * std::min(tile.rows, m) *
                                             tiles_along(std::min(tile.cols, n), 64) * 64);
    const double step = k_tile_clocks(plan, tile);
    const double clocks =
        waves(plan.whole_tiles) * (tile_start + k_tiles() * step + storing) +
        waves(plan.split_tiles * plan.parts) * (tile_start + plan.part_length * step);
    const double bytes = 2 * (1.0 * m * k + 1.0 * n * k + 1.0 * m * n);

    double total = overlapped(clocks / clocks_per_microsecond, bytes / bytes_per_microsecond);
    if (plan.cluster.blocks() > 1) total += cluster_start;
    if (plan.split_tiles > 0) {
      total += second_launch + (plan.parts + 1.0) * plan.split_tiles * plan.cluster.blocks() *
                                   sums / sums_added_per_microsecond;
    }
    if (plan.uses_tma && alignment != Alignment::chunk)  // Repacking reads and writes them both.
      total +=
          second_launch + 3.3 * (1.0 * m + n) * k_tiles() * k_tile_depth / bytes_per_microsecond;
    return total;
  }

  // Whether every block, and every warpgroup, would have something to do.
  [[nodiscard]] bool fits(const TileChoice& tile, Cluster cluster) const {
    return tile.cols % (8 * cluster.down) == 0 && tile.rows - 64 < m && tile.cols - 64 < n &&
           tile.rows * (cluster.down - 1) < m && tile.cols * (cluster.across - 1) < n;
  }

  // The whole tiles alone, and then with the last wave split in a few ways.
  void add_plans(Plan plan, int room, std::vector<Plan>& plans) const {
    const TileChoice& tile = tile_choices()[plan.tile];
    const int tiles = tiles_along(m, tile.rows * plan.cluster.down) *
                      tiles_along(n, tile.cols * plan.cluster.across);
    const int last_wave = tiles % room;
    const int to_fill = last_wave == 0 ? 0 : room / last_wave;
    int previous = 0;
    for (const int parts :
         {1, to_fill / 2, to_fill, to_fill < 4 && to_fill > 0 ? 2 * room / last_wave : 0}) {
      plan.part_length = tiles_along(k_tiles(), std::max(std::min(parts, k_tiles() / 2), 1));
      plan.parts = tiles_along(k_tiles(), plan.part_length);
      if (plan.parts <= previous) continue;
      previous = plan.parts;
      plan.split_tiles = plan.parts > 1 ? last_wave : 0;
      plan.whole_tiles = tiles - plan.split_tiles;
      plan.clusters = std::min(room, plan.whole_tiles + plan.split_tiles * plan.parts);
      plan.microseconds = microseconds(plan, tile);
      plans.push_back(plan);
    }
  }
};

int current_device() {
  int device = 0;
  cudaGetDevice(&device);
  return device;
}

// Asking takes microseconds, so each answer is kept.
int room_for(Cluster cluster) {
  thread_local std::map<std::pair<int, int>, int> known;
  const auto [place, is_new] = known.try_emplace({current_device(), cluster.blocks()});
  if (is_new) place->second = resident_clusters(cluster.blocks());
  return place->second;
}

}  // namespace

Alignment alignment_of(const void* a, const void* b, int k) {
  if (has_aligned_rows(a, b, k)) return Alignment::chunk;
  return has_aligned_rows(a, b, k, 2) ? Alignment::pair : Alignment::value;
}

std::vector<Plan> all_plans(int m, int n, int k, Alignment alignment) {
  const Estimator estimator{m, n, k, alignment};
  std::vector<Plan> plans;
  for (const Cluster cluster :
       {Cluster{1, 1}, {2, 1}, {1, 2}, {2, 2}, {4, 1}, {1, 4}, {4, 2}, {2, 4}}) {
    const int room = room_for(cluster);
    for (int tile = 0; room > 0 && tile < int(tile_choices().size()); ++tile) {
      if (!estimator.fits(tile_choices()[tile], cluster)) continue;
      estimator.add_plans({.tile = tile, .cluster = cluster, .uses_tma = true}, room, plans);
      if (alignment == Alignment::pair && cluster.blocks() == 1)
        estimator.add_plans({.tile = tile, .cluster = cluster, .uses_tma = false}, room, plans);
    }
  }
  return plans;
}

Plan best_plan(int m, int n, int k, Alignment alignment) {
  // Repacking would triple the traffic of a product that is all traffic.
  const bool has_long_rows = k >= 4 * k_tile_depth;
  if (alignment == Alignment::value && std::min(m, n) <= skinny_limit && has_long_rows)
    return {.tile = no_tile};

  thread_local std::map<std::array<int, 5>, Plan> known;
  if (known.size() > 1000) known.clear();
  const auto [place, is_new] = known.try_emplace({current_device(), m, n, k, int(alignment)});
  if (is_new)
    place->second = std::ranges::min(all_plans(m, n, k, alignment), {}, &Plan::microseconds);
  return place->second;
}

}  // namespace bf16

std::string describe_plan(int m, int n, int k) {
  const bf16::Plan plan = bf16::best_plan(m, n, k, bf16::alignment_of(nullptr, nullptr, k));
  if (plan.tile == bf16::no_tile) return "skinny";
  const auto pair = [](int first, int second) {
    return std::to_string(first) + "x" + std::to_string(second);
  };
  const bf16::TileChoice& tile = bf16::tile_choices()[plan.tile];
  std::string text = pair(tile.rows, tile.cols);
  if (plan.cluster.blocks() > 1)
    text += ", cluster " + pair(plan.cluster.down, plan.cluster.across);
  if (plan.split_tiles > 0) text += ", split in " + std::to_string(plan.parts);
  return text;
}
