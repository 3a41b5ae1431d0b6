// Estimates how long each way to share out a product would take. Blocks run in waves, of as many as
// fit on the card. Only the last wave can leave multiprocessors idle, so only its tiles are split.
#include "plan.h"

#include <algorithm>
#include <cmath>

namespace {

// For one multiprocessor, in clocks. They are fitted to an H200's times on 1,800 drawn shapes. An
// H100 has the same multiprocessors, and the memory's figure is its own.
constexpr double multiply_adds_per_clock = 128;
constexpr double bytes_per_clock = 9.7;     // Its share of the card's memory.
constexpr double block_start = 210;         // Until a block's first k-tile has arrived.
constexpr double clocks_per_sum = 0.22;     // For a block to store its sums.
constexpr double more_if_unaligned = 0.17;  // The same, a float at a time.
constexpr double warps_lost = 1.45;         // With w warps, w / (w + this) of the clocks are used.
constexpr double second_launch = 7400;      // For the kernel that adds the parts up.
constexpr double sums_added_per_clock = 6.7;

constexpr int part_unit = 32;  // Parts start on a cache line.

int divide_up(long long count, long long size) { return static_cast<int>((count - 1) / size + 1); }

class Estimator {
 public:
  Estimator(int tile, int m, int n, int k, int multiprocessors, int shared_bytes)
      : index_(tile),
        tile_(tile_choices()[tile]),
        blocks_per_sm_(blocks_that_fit(tile_, shared_bytes)),
        m_(m),
        n_(n),
        k_(k),
        multiprocessors_(multiprocessors),
        tiles_(divide_up(m, tile_.rows) * divide_up(n, tile_.cols)) {}

  [[nodiscard]] int last_wave() const { return tiles_ % (multiprocessors_ * blocks_per_sm_); }

  [[nodiscard]] Plan whole() const {
    return {index_, tiles_, 0, k_, 1, with_memory(wave_clocks(tiles_, k_))};
  }

  // With its last wave cut into parts of this length.
  [[nodiscard]] Plan split(int part_length) const {
    const int tiles = last_wave();
    const int parts = divide_up(k_, part_length);
    double clocks = wave_clocks(tiles * parts, part_length);
    if (parts == 2 && blocks_per_sm_ == 1 && tiles < multiprocessors_) {
      // The short parts start last, and go one after another into the gaps beside the long ones.
      clocks =
          std::max(wave_clocks(tiles, part_length),
                   divide_up(tiles, multiprocessors_ - tiles) * wave_clocks(1, k_ - part_length));
    }
    const double sums = (parts + 1.0) * tiles * std::min(tile_.rows, m_) * std::min(tile_.cols, n_);
    return {index_,
            tiles_ - tiles,
            tiles,
            part_length,
            parts,
            with_memory(clocks + wave_clocks(tiles_ - tiles, k_)) + second_launch +
                sums / sums_added_per_clock / multiprocessors_};
  }

 private:
  // Copies of single floats take more instructions.
  [[nodiscard]] double efficiency() const {
    const double rows = tile_.rows;
    const double unaligned_b = n_ % 4 != 0 ? 1 : 0;
    const double unaligned_a = k_ % 4 != 0 ? 1 : 0;
    const double slowdown =
        tile_.is_skinny
            ? 0.45 * (unaligned_a * rows + unaligned_b * tile_.cols) / (rows + tile_.cols)
            : 3.2 * unaligned_b / rows;
    return tile_.efficiency / (1 + slowdown);
  }

  [[nodiscard]] double wave_clocks(int blocks, int length) const {
    if (blocks == 0) return 0;
    const int rounds = divide_up(blocks, multiprocessors_);
    const int together = std::min(rounds, blocks_per_sm_);
    const auto stretch = [&](int company) { return 1 + warps_lost / (company * tile_.warps); };
    const double multiplying = std::max(length, tile_.depth) / multiply_adds_per_clock /
                               efficiency() * stretch(together) / stretch(tile_.blocks_per_sm);
    // A block with no company does nothing else while it stores.
    const double storing =
        (clocks_per_sum + (n_ % 4 != 0 ? more_if_unaligned : 0)) * (together == 1 ? 1.15 : 1);
    return rounds * (block_start / together + (multiplying + storing) * tile_.rows * tile_.cols);
  }

  // About the longer of the two, and a little more when they are close.
  [[nodiscard]] double with_memory(double clocks) const {
    const double bytes = sizeof(float) * (1.0 * m_ * k_ + 1.0 * n_ * k_ + 1.0 * m_ * n_);
    const double memory_clocks = bytes / bytes_per_clock / multiprocessors_;
    return std::sqrt(std::hypot(clocks * clocks, memory_clocks * memory_clocks));
  }

  int index_;
  const TileChoice& tile_;
  int blocks_per_sm_;
  int m_, n_, k_;
  int multiprocessors_;
  int tiles_;
};

}  // namespace

int blocks_that_fit(const TileChoice& tile, int shared_bytes) {
  constexpr int reserved_bytes = 1024;
  return std::clamp(shared_bytes / (tile.shared_bytes + reserved_bytes), 1, tile.blocks_per_sm);
}

Plan plan_without_split(int tile, int m, int n, int k, int multiprocessors) {
  return Estimator(tile, m, n, k, multiprocessors, ample_shared_bytes).whole();
}

Plan plan_with_tile(int tile, int m, int n, int k, int multiprocessors, int shared_bytes) {
  const Estimator estimator(tile, m, n, k, multiprocessors, shared_bytes);
  Plan best = estimator.whole();
  const int tiles = estimator.last_wave();
  if (tiles == 0) return best;

  const auto consider = [&](long long numerator, int denominator) {
    const long long length =
        1LL * divide_up(k * numerator, 1LL * denominator * part_unit) * part_unit;
    if (length >= k) return;
    const Plan plan = estimator.split(static_cast<int>(length));
    if (plan.clocks < best.clocks) best = plan;
  };
  // Equal parts, as many as fill some number of rounds. Then one long part and one short one.
  const int blocks_per_sm = blocks_that_fit(tile_choices()[tile], shared_bytes);
  for (int rounds = 1; rounds <= 4 * blocks_per_sm;
       rounds += rounds < blocks_per_sm ? 1 : blocks_per_sm)
    consider(1, std::max(rounds * multiprocessors / tiles, 1));
  const int per_gap = blocks_per_sm == 1 ? divide_up(tiles, multiprocessors - tiles) : 1;
  consider(per_gap, per_gap + 1);
  return best;
}

Plan best_plan(int m, int n, int k, int multiprocessors, int shared_bytes) {
  Plan best = plan_with_tile(0, m, n, k, multiprocessors, shared_bytes);
  for (int tile = 1; tile < static_cast<int>(tile_choices().size()); ++tile) {
    const Plan plan = plan_with_tile(tile, m, n, k, multiprocessors, shared_bytes);
    if (plan.clocks < best.clocks) best = plan;
  }
  return best;
}

bool suits_row_dots(int m, int n, int k, int multiprocessors) {
  return n == 1 && m >= 8 * multiprocessors && k >= 1024;
}

bool suits_column_dots(int m, int n, int k, int multiprocessors) {
  const double clocks = 1.0 * sizeof(float) * n * k / bytes_per_clock / multiprocessors;
  return m == 1 && n >= 5 * multiprocessors && k >= 512 &&
         (clocks < 25 * second_launch || n % 4 != 0);
}
