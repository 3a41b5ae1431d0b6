#include "common/emulator/estimate/model.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "common/base/text.h"
#include "common/cuda/architectures.h"
#include "common/emulator/estimate/lifetime.h"

namespace warpbook::emulator {
namespace {

// These three were fitted to measured times.
/// The units work at the same time, but not perfectly: two equal limits take 2^(1/3) as long as
/// one.
constexpr double overlap_power = 3;
/// A real warp takes this much longer than its longest chain, since no schedule is perfect.
constexpr double schedule_slack = 1.15;
/// Trips to DRAM before a launch gets going, for its code and its arguments.
constexpr double cold_trips = 2;

/// A unit that is busy for this share of the time is the limiter, whatever else warps wait for.
constexpr double busy_share = 0.55;
/// The busiest multiprocessor has this many times the average work, when blocks are too few.
constexpr double uneven = 1.5;
constexpr double l2_port_bytes = 64;  ///< The most that one multiprocessor gets in a clock.

class Model {
 public:
  Model(const Grid& grid, Trace& trace, const std::vector<OpCost>& costs, const CardConstants& card,
        const Placement& placement)
      : grid_(grid),
        trace_(trace),
        costs_(costs),
        card_(card),
        placement_(placement),
        sent_(l2_traffic(trace, costs, card, placement)),
        by_op_(costs.size()),
        missed_bytes_(costs.size()) {}

  void fill_in(Estimate& estimate) {
    add_followed_blocks();
    estimate.dram_bytes = add_dram();
    add_atomics();
    add_latency();
    ByLimit clocks{};
    for (const ByLimit& op : by_op_) {
      for (std::size_t limit = 0; limit < clocks.size(); ++limit) clocks.at(limit) += op.at(limit);
    }
    clocks.of(Limit::latency) = latency_;

    const double launch =
        card_.launch_microseconds * card_.clock_mhz + cold_trips * card_.dram_clocks;
    const double starts = placement_.each * card_.block_clocks;
    clocks.of(Limit::launch) = launch + starts;

    // A multiprocessor's own units have its own blocks' work, which may be more than the average.
    const double imbalance = this->imbalance();
    const double arithmetic =
        imbalance * *std::max_element(&clocks.of(Limit::fp32), &clocks.of(Limit::l1));
    const double l1 = imbalance * clocks.of(Limit::l1);
    const double port = imbalance * l2_bytes_ / l2_port_bytes;
    const double memory = std::max({clocks.of(Limit::dram), clocks.of(Limit::l2), port});
    if (imbalance >= uneven) clocks.of(Limit::blocks) = std::max({arithmetic, l1, port, latency_});

    double sum = 0;
    for (const double part : {arithmetic, l1, memory, clocks.of(Limit::atomics), latency_, starts})
      sum += std::pow(part, overlap_power);
    const double total = launch + std::pow(sum, 1 / overlap_power);
    estimate.seconds = total / card_.clocks_per_second();
    for (std::size_t limit = 0; limit < clocks.size(); ++limit)
      estimate.limits.at(limit) = clocks.at(limit) / card_.clocks_per_second();
    const double* const busiest =
        std::max_element(&clocks.of(Limit::fp32), &clocks.of(Limit::blocks));
    const bool is_busy = *busiest >= busy_share * total;
    estimate.limiter = static_cast<Limit>(
        (is_busy ? busiest : std::max_element(clocks.begin(), clocks.end())) - clocks.data());
    estimate.lines = lines_feeding(estimate.limiter);
  }

 private:
  /// From the blocks that ran to the whole grid.
  [[nodiscard]] double grid_scale() const {
    return static_cast<double>(placement_.blocks) / static_cast<double>(trace_.blocks);
  }
  [[nodiscard]] double waves() const {
    return std::ceil(1.0 * placement_.each / placement_.resident);
  }

  /// The busiest multiprocessor's work, over the average.
  [[nodiscard]] double imbalance() const {
    const double steps = static_cast<double>(trace_.steps) * grid_scale();
    return card_.multiprocessors *
           std::max(placement_.each / static_cast<double>(placement_.blocks),
                    static_cast<double>(trace_.longest_block) / steps);
  }

  /// The followed blocks stand for all, in proportion to their steps.
  void add_followed_blocks() {
    double followed_steps = 0;
    for (const auto& [rank, block] : trace_.followed) {
      for (const WarpTrace& warp : block) followed_steps += static_cast<double>(warp.all_steps);
    }
    const double scale =
        static_cast<double>(trace_.steps) * grid_scale() / followed_steps / card_.multiprocessors;
    std::vector<double> runs(costs_.size());
    for (const auto& [rank, block] : trace_.followed) {
      for (const WarpTrace& warp : block) {
        const double weight =
            scale * static_cast<double>(warp.all_steps) / static_cast<double>(warp.places.size());
        for (const std::uint32_t place : warp.places) runs[place] += weight;
        add_requests(warp, weight);
      }
    }
    for (std::size_t place = 0; place < costs_.size(); ++place) {
      const OpCost& cost = costs_[place];
      if (cost.predicated_by) {
        // An access that no lane takes part in still goes through the pipe.
        const double idle = std::max(runs[*cost.predicated_by] - runs[place], 0.0);
        if (!grid_.code.ops[place].is_pure()) by_op_[place].of(Limit::l1) += idle;
        runs[place] += idle;
      }
      by_op_[place].of(Limit::issue) += runs[place] * cost.slots / schedulers;
      by_op_[place].of(Limit::l1) += runs[place] * cost.l1_passes;
      for (std::size_t pipe = 0; pipe < cost.pipes.size(); ++pipe) {
        by_op_[place].at(pipe) = runs[place] * cost.pipes.at(pipe) * warp_lanes /
                                 rate_of(static_cast<Arithmetic>(pipe), card_);
      }
    }
  }

  void add_requests(const WarpTrace& warp, double weight) {
    const std::vector<L2Traffic>& sent = sent_.at(&warp);
    for (std::size_t index = 0; index < warp.requests.size(); ++index) {
      const TracedRequest& request = warp.requests[index];
      const std::uint32_t place = warp.places[request.step];
      by_op_[place].of(Limit::issue) += weight * request.slots / schedulers;
      by_op_[place].of(Limit::l1) += weight * request.passes;
      by_op_[place].of(Limit::l2) += weight * sent[index].clocks;
      missed_bytes_[place] += weight * sent[index].bytes * card_.multiprocessors;
      l2_bytes_ += weight * sent[index].bytes;
    }
  }

  /// Returns the bytes.
  double add_dram() {
    const std::vector<DramTraffic> traffic = dram_traffic(trace_, costs_.size(), card_, placement_);
    double bytes = 0;
    for (const DramTraffic& op : traffic) bytes += op.bytes;
    // Blocks that did not run would have found some of their data in L2, where the others left it.
    double scale = grid_scale();
    double arrays = 0;
    for (const auto& [start, size] : trace_.array_bytes) arrays += static_cast<double>(size);
    const double readings = arrays < card_.l2_bytes_held() ? 1 : waves();
    if (bytes > 0) scale = std::clamp(arrays * readings / bytes, 1.0, scale);

    const double bytes_per_clock = card_.dram_gb_per_second * 1e9 / card_.clocks_per_second();
    dram_shares_.resize(costs_.size());
    for (std::size_t place = 0; place < costs_.size(); ++place) {
      by_op_[place].of(Limit::dram) = scale * traffic[place].cost / bytes_per_clock;
      if (missed_bytes_[place] > 0)
        dram_shares_[place] =
            std::min(scale * traffic[place].loaded_bytes / missed_bytes_[place], 1.0);
    }
    return scale * bytes;
  }

  /// The longest queue sets the time. All atomics share the blame for it.
  void add_atomics() {
    if (trace_.atomic_turns.empty()) return;
    const auto longest = [&](const std::vector<std::uint64_t>& turns) {
      return static_cast<double>(*std::max_element(turns.begin(), turns.end())) * grid_scale();
    };
    const double clocks = std::max(longest(trace_.atomic_turns) * card_.atomic_clocks,
                                   longest(trace_.real_atomic_turns) * card_.real_atomic_clocks);
    double all = 0;
    for (const auto& [place, turns] : trace_.atomic_turns_by_place)
      all += static_cast<double>(turns);
    for (const auto& [place, turns] : trace_.atomic_turns_by_place)
      by_op_[place].of(Limit::atomics) = clocks * static_cast<double>(turns) / all;
  }

  void add_latency() {
    const Lifetimes lifetimes =
        lifetimes_of(trace_, grid_.code, costs_, sent_, dram_shares_, card_, placement_.registers);
    latency_ = schedule_slack *
               std::max(waves() * lifetimes.mean,
                        static_cast<double>(trace_.longest_warp) * lifetimes.clocks_per_step);
    // A signal goes to L2, and a look at it comes back from there.
    const double chain =
        static_cast<double>(trace_.longest_chain) * grid_scale() * 2 * card_.l2_clocks;
    for (std::size_t place = 0; place < costs_.size(); ++place) {
      by_op_[place].of(Limit::latency) =
          chain > latency_ ? static_cast<double>(costs_[place].is_polled) : lifetimes.waits[place];
    }
    latency_ = std::max(latency_, chain);
  }

  [[nodiscard]] std::vector<Estimate::Line> lines_feeding(Limit limit) const {
    std::vector<Estimate::Line> lines;
    double all = 0;
    for (const Op& op : grid_.code.ops) {
      const double part = by_op_[grid_.code.place_of(op)].of(limit);
      if (part <= 0) continue;
      const Location& location = grid_.code.location_of(op);
      auto line = std::find_if(lines.begin(), lines.end(),
                               [&](const auto& known) { return known.location == location; });
      if (line == lines.end()) line = lines.insert(line, {location, 0});
      line->share += part;
      all += part;
    }
    for (Estimate::Line& line : lines) line.share /= all;
    std::erase_if(lines, [](const Estimate::Line& line) { return line.share < 0.05; });
    std::stable_sort(lines.begin(), lines.end(),
                     [](const auto& one, const auto& other) { return one.share > other.share; });
    lines.resize(std::min<std::size_t>(lines.size(), 3));
    return lines;
  }

  const Grid& grid_;
  Trace& trace_;
  const std::vector<OpCost>& costs_;
  const CardConstants& card_;
  Placement placement_;
  L2Requests sent_;

  // By the operation's place.
  std::vector<ByLimit> by_op_;        ///< In clocks, with the work spread over all multiprocessors.
  std::vector<double> missed_bytes_;  ///< In L1.
  std::vector<double> dram_shares_;   ///< Of those.

  double l2_bytes_ = 0;  ///< Of the average multiprocessor.
  double latency_ = 0;
};

}  // namespace

Estimate estimate_of(const Grid& grid, Trace& trace, const std::vector<OpCost>& costs,
                     const CardConstants& card, Registers registers) {
  const auto threads = static_cast<int>(volume(grid.launch.block));
  const auto shared = static_cast<int>(grid.launch.shared_bytes + grid.code.static_shared_bytes);
  const Room room{card.capability, static_cast<int>(card.warps), static_cast<int>(card.blocks),
                  static_cast<int>(card.shared_kib)};
  const Residency fit = residency(room, threads, registers.count, shared);
  Estimate estimate{.card = card.name,
                    .known_error = card.known_error_percent / 100,
                    .registers = registers.count,
                    .registers_target = registers.target,
                    .resident_blocks = fit.blocks,
                    .occupancy_cause = fit.cause};
  if (fit.blocks == 0) {
    estimate.obstacle = fmt::format(
        "a multiprocessor lacks the {} for one block of {} threads, with {} registers each and {} "
        "of shared memory",
        fit.cause, threads, registers.count, byte_size(shared));
    return estimate;
  }

  const std::uint64_t blocks = volume(grid.launch.grid);
  const double average = static_cast<double>(blocks) / card.multiprocessors;
  const double warps = std::ceil(1.0 * threads / warp_lanes);
  estimate.occupancy = std::min<double>(fit.blocks, average) * warps / card.warps;
  if (average < fit.blocks) estimate.occupancy_cause = "grid size";

  // L1 and shared memory are one piece of hardware, which is this much larger than the latter.
  constexpr double always_l1 = 28 << 10;
  const auto each = static_cast<int>(std::min(std::ceil(average), 1e9));
  const int resident = std::min(fit.blocks, each);
  const double l1_bytes = always_l1 + card.shared_kib * 1024 - 1.0 * resident * shared;
  Model(grid, trace, costs, card, {blocks, resident, each, l1_bytes, registers.count})
      .fill_in(estimate);
  return estimate;
}

}  // namespace warpbook::emulator
