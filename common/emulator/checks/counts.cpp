#include "common/emulator/checks/counts.h"

#include <algorithm>

#include "common/emulator/checks/check.h"
#include "common/emulator/checks/polls.h"
#include "common/emulator/checks/request_cost.h"
#include "common/report/line_advice.h"

namespace warpbook::emulator {
namespace {

/// Orders the requests of one line: the greatest is the best example of its waste.
auto telling(const Counts& cost, const Request& request) {
  const Extent& block = request.block;
  return std::tuple(cost.waste(), std::popcount(request.lanes), ~block[2], ~block[1], ~block[0]);
}

/// One operation's traffic with one array.
struct Tally {
  const Array* array;
  Traffic traffic;
  bool is_other;  ///< See Launch::other_lines.
  Counts counts{};
  Request worst{};
  Counts worst_cost{};

  // A loop repeats one pattern of offsets at different places. Its cost depends only on the place
  // within a sector, so that is worked out once for each.
  LaneMask pattern_lanes = 0;
  Row pattern{};
  std::uint32_t known = 0;
  std::array<Counts, sector_bytes> costs{};

  Counts cost_of(const Access& access) {
    if (access.shape != Access::Shape::scattered && !is_shared(traffic)) {
      const std::uint64_t sectors =
          (access.first % sector_bytes + access.span + sector_bytes - 1) / sector_bytes;
      return {1, sectors, (access.span + sector_bytes - 1) / sector_bytes, access.span};
    }
    if (access.shape != Access::Shape::scattered && access.width <= bank_bytes) return {1, 1, 1};
    const Row steps = row_of([&](int lane) { return access.offsets[lane] - access.first; });
    if (access.lanes != pattern_lanes ||
        lanes_where([&](int lane) { return steps[lane] != pattern[lane]; }) != 0) {
      pattern_lanes = access.lanes;
      pattern = steps;
      known = 0;
    }
    const int place = static_cast<int>(access.first % sector_bytes);
    if (!has_lane(known, place))
      costs[place] = cost_of_request(traffic, access.width, access.lanes, access.offsets);
    known |= lane_bit(place);
    return costs[place];
  }

  [[gnu::noinline]] void consider(const Warp& warp, const Access& access, const Counts& cost) {
    Request request{.width = access.width,
                    .lanes = access.lanes,
                    .block = warp.block->index,
                    .warp = warp.number};
    if (telling(cost, request) <= telling(worst_cost, worst)) return;
    for (const int lane : LanesOf{access.lanes}) {
      request.offsets[lane] = static_cast<std::int64_t>(access.offsets[lane] - array->guard_bytes);
    }
    worst = request;
    worst_cost = cost;
  }
};

class Counter : public Check {
 public:
  Counter(Grid& grid, Launch& record)
      : Check(grid), record_(record), runs_(code_.ops.size()), tallies_(code_.ops.size()) {}

  void block_starts(Block& block) override {
    if (block.slot < flights_.size()) flights_[block.slot] = {};
    if (!block.is_traced) return;
    if (sectors_loaded_.size() <= block.slot) sectors_loaded_.resize(block.slot + 1);
    sectors_loaded_[block.slot] = {std::vector<std::uint64_t>(block.warps.size())};
    for (Warp& warp : block.warps) warp.watch(*this);
  }

  void step(Warp& warp, const Op& op, LaneMask lanes) override {
    Runs& runs = runs_[code_.place_of(op)];
    ++runs.warps;
    // A branch is work for the lanes that do not take it too.
    const LaneMask busy = op.role == Role::jump ? warp.active : lanes;
    runs.lanes += busy == all_lanes ? warp_lanes : std::popcount(busy);
    if (busy != all_lanes && busy != 0) note_partial_warp(warp, runs, busy);
    if (warp.block->slot < flights_.size() && op.operations > 0 && is_real(op.arithmetic))
      note_overlap(flights_[warp.block->slot], runs, busy);
  }

  void access(Warp& warp, const Access& access) override {
    const Array& array = *access.array;
    const bool is_scattered_constant =
        array.space == Space::constant && access.shape != Access::Shape::one_element;
    if (!warp.block->is_traced ||
        !(array.is_global() || array.is_shared() || is_scattered_constant))
      return;
    // TMA, wgmma and mbarriers reach shared memory with no loads or stores.
    if (array.is_shared() && (access.async != nullptr || access.is_of_mbarrier)) return;
    if (access.kind >= Access::Kind::copy_start) note_copy(*warp.block, access);
    if (access.kind == Access::Kind::copy_end || polls_.repeats(warp, access)) return;
    if (access.kind == Access::Kind::atomic) {
      Atomics& atomics = runs_[code_.place_of(*access.op)].atomics[array.is_shared() ? 1 : 0];
      atomics.requests += access.is_first_part ? 1 : 0;
      atomics.updates += std::popcount(access.lanes);
      if (access.shape == Access::Shape::one_element &&
          std::popcount(access.lanes) > warp_lanes / 2)
        atomics.on_one_address += std::popcount(access.lanes);
    }
    do_widest([&] {
      Tally& tally = tally_of(access);
      Counts cost = tally.cost_of(access);
      if (std::pair(cost.waste(), std::popcount(access.lanes)) >
          std::pair(tally.worst_cost.waste(), std::popcount(tally.worst.lanes))) {
        tally.consider(warp, access, cost);
      }
      if (!access.is_first_part) cost.requests = 0;
      if (access.is_free) cost.cost = cost.least_cost = 0;
      tally.counts += cost;
      if (tally.traffic == Traffic::global_load) note_load(warp, cost.cost);
    });
  }

  void finish() override {
    record_.busiest_warp_sectors = std::max(record_.busiest_warp_sectors, most_by_warp_);
    record_.busiest_block_sectors = std::max(record_.busiest_block_sectors, most_by_block_);
    for (const Op& op : code_.ops) {
      add_work(op, runs_[code_.place_of(op)]);
      for (const Tally& tally : tallies_[code_.place_of(op)])
        add_traffic(code_.location_of(op), tally);
    }
  }

 private:
  struct Runs {
    std::uint64_t warps = 0;
    std::uint64_t lanes = 0;
    std::uint64_t scattered = 0;
    std::array<Atomics, 2> atomics{};  ///< Global, then shared.
    std::uint64_t overlapped_lanes = 0;
    std::uint64_t overlapped_bytes = 0;
  };

  /// The bytes of a block's asynchronous copies that are on their way.
  struct Flight {
    std::uint64_t bytes = 0;
    std::uint64_t overlapped = 0;  ///< The oldest of them, which have seen arithmetic.
  };

  /// The global sectors that one block has loaded so far.
  struct Loaded {
    std::vector<std::uint64_t> by_warp;
    std::uint64_t total = 0;
  };

  void note_load(const Warp& warp, std::uint64_t sectors) {
    Loaded& loaded = sectors_loaded_[warp.block->slot];
    loaded.by_warp[warp.number] += sectors;
    loaded.total += sectors;
    most_by_warp_ = std::max(most_by_warp_, loaded.by_warp[warp.number]);
    most_by_block_ = std::max(most_by_block_, loaded.total);
  }

  void note_copy(const Block& block, const Access& access) {
    if (flights_.size() <= block.slot) flights_.resize(block.slot + 1);
    Flight& flight = flights_[block.slot];
    const std::uint64_t bytes = std::uint64_t{1} * std::popcount(access.lanes) * access.width;
    if (access.kind == Access::Kind::copy_start) {
      flight.bytes += bytes;
    } else {
      flight.bytes -= std::min(flight.bytes, bytes);
      flight.overlapped -= std::min(flight.overlapped, bytes);
    }
  }

  static void note_overlap(Flight& flight, Runs& runs, LaneMask lanes) {
    if (flight.bytes == 0) return;
    runs.overlapped_lanes += std::popcount(lanes);
    runs.overlapped_bytes += flight.bytes - std::exchange(flight.overlapped, flight.bytes);
  }

  static void note_partial_warp(const Warp& warp, Runs& runs, LaneMask busy) {
    const LaneMask from_first = busy >> first_lane(busy);
    const bool has_gaps = (from_first & (from_first + 1)) != 0;
    if (has_gaps && 2 * std::popcount(busy) <= std::popcount(warp.alive)) ++runs.scattered;
  }

  Tally& tally_of(const Access& access) {
    std::vector<Tally>& tallies = tallies_[code_.place_of(*access.op)];
    for (Tally& tally : tallies) {
      if (tally.array->start == access.array->start) return tally;
    }
    const Traffic traffic =
        all_traffic.at((access.array->is_shared() ? 2 : 0) + (access.writes() ? 1 : 0));
    return tallies.emplace_back(
        Tally{access.array, traffic,
              access.kind == Access::Kind::atomic || access.array->space == Space::constant});
  }

  void add_work(const Op& op, const Runs& runs) {
    if (runs.warps == 0) return;
    Work work{.global_atomic = runs.atomics[0], .shared_atomic = runs.atomics[1]};
    work.arithmetic.at(static_cast<std::size_t>(op.arithmetic)) = runs.lanes * op.operations;
    work.overlapped_operations = runs.overlapped_lanes * op.operations;
    work.overlapped_bytes = runs.overlapped_bytes;
    if (op.is_counted) {
      work.instructions = runs.warps;
      work.scattered = runs.scattered;
      work.idle_lanes = runs.warps * warp_lanes - runs.lanes;
    }
    const auto converts = [&](ptx::Type from, ptx::Type to) {
      return op.arithmetic == Arithmetic::conversion && op.form.operands[0] == from &&
             op.form.result == to;
    };
    work.widenings = converts(ptx::f32, ptx::f64) ? runs.lanes : 0;
    work.narrowings = converts(ptx::f64, ptx::f32) ? runs.lanes : 0;
    const Location& location = code_.location_of(op);
    auto line = std::find_if(record_.work.begin(), record_.work.end(),
                             [&](const LineWork& known) { return known.location == location; });
    if (line == record_.work.end()) line = record_.work.insert(line, {location, {}});
    line->work.add(work);
  }

  void add_traffic(const Location& location, const Tally& tally) {
    std::vector<LineCounts>& lines = tally.is_other ? record_.other_lines : record_.lines;
    auto line = std::find_if(lines.begin(), lines.end(), [&](const LineCounts& known) {
      return known.location == location && known.traffic == tally.traffic &&
             known.array == tally.array->name;
    });
    if (line == lines.end()) {
      return lines.push_back({location, tally.traffic, tally.array->name, tally.array->operand,
                              tally.counts, tally.worst});
    }
    line->counts += tally.counts;
    const Request& rival = line->worst;
    const Counts rival_cost =
        cost_of_request(tally.traffic, rival.width, rival.lanes,
                        row_of([&](int lane) { return rival.offsets[lane]; }));
    if (telling(tally.worst_cost, tally.worst) > telling(rival_cost, rival))
      line->worst = tally.worst;
  }

  Launch& record_;
  Polls polls_{code_};
  std::vector<Runs> runs_;                   ///< By operation.
  std::vector<std::vector<Tally>> tallies_;  ///< By operation.
  std::vector<Flight> flights_;              ///< By the block's slot.
  std::vector<Loaded> sectors_loaded_;       ///< By the block's slot.
  std::uint64_t most_by_warp_ = 0;
  std::uint64_t most_by_block_ = 0;
};

}  // namespace

NewObserver counter(Grid& grid, Launch& record) { return std::make_unique<Counter>(grid, record); }

void scale_up(Launch& record) {
  const double scale =
      static_cast<double>(record.blocks()) / static_cast<double>(record.blocks_counted);
  for (LineCounts& line : record.lines) line.counts = line.counts.times(scale);
  for (LineCounts& line : record.other_lines) line.counts = line.counts.times(scale);
  for (LineWork& line : record.work) {
    const Work counted = std::exchange(line.work, {});
    line.work.add(counted, scale);
    line.advice = advice_for(line.work);
  }

  const auto rank = [](const LineCounts& line) {
    return std::tuple(~line.counts.waste(), line.location.line, line.traffic, line.array);
  };
  std::sort(record.lines.begin(), record.lines.end(),
            [&](const auto& left, const auto& right) { return rank(left) < rank(right); });
  std::sort(record.work.begin(), record.work.end(),
            [](const LineWork& left, const LineWork& right) {
              return std::tie(left.location.file, left.location.line) <
                     std::tie(right.location.file, right.location.line);
            });
}

}  // namespace warpbook::emulator
