#include "common/emulator/estimate/lifetime.h"

#include <algorithm>
#include <cmath>
#include <deque>

namespace warpbook::emulator {
namespace {

/// In clocks, for one operation on one card.
struct Timing {
  double issue;    ///< Until its warp can start the next instruction.
  double latency;  ///< Until its result can be used, unless that comes from memory.
};

Timing timing_of(const OpCost& cost, const CardConstants& card) {
  using enum Arithmetic;
  Timing timing{cost.slots, cost.slots * card.fp32_clocks};
  for (std::size_t pipe = 0; pipe < cost.pipes.size(); ++pipe) {
    const double rate = rate_of(static_cast<Arithmetic>(pipe), card) / schedulers;
    timing.issue = std::max(timing.issue, cost.pipes.at(pipe) * warp_lanes / rate);
  }
  const double slow = cost.in(special) + cost.in(conversion) + (cost.in(tensor) > 0 ? 1 : 0);
  timing.latency += cost.in(fp64) * (card.fp64_clocks - card.fp32_clocks) +
                    slow * (card.special_clocks - card.fp32_clocks);
  if (cost.l1_passes > 0) timing.latency = card.shared_clocks;
  timing.latency = std::max(timing.latency, timing.issue);
  return timing;
}

/// What all of a launch's warps have in common.
struct Course {
  const Code& code;
  const std::vector<OpCost>& costs;
  const std::vector<double>& dram_shares;
  const CardConstants& card;
  std::vector<Timing> timings;
  std::size_t words_in_flight;
  std::vector<double>& waits;
};

/// A warp runs its instructions in order. But the compiler has chosen that order, and moves a load
/// up as far as it may: to the last jump or barrier, or to a store that might be to the same place.
class WarpClock {
 public:
  WarpClock(const Course& course, const WarpTrace& trace, const std::vector<L2Traffic>& sent)
      : course_(course), trace_(trace), sent_(sent), ready_(course.code.rows) {}

  /// Runs to the next barrier, or to the end. Returns whether there is more.
  bool run() {
    while (step_ < trace_.places.size()) {
      const std::uint32_t place = trace_.places[step_];
      start(place);
      ++step_;
      const bool has_jumped = step_ < trace_.places.size() && trace_.places[step_] != place + 1;
      if (has_jumped) resume_at(now() + 2 * course_.card.fp32_clocks);
      if (course_.costs[place].is_barrier) return true;
    }
    return false;
  }

  /// When everything so far has been started.
  [[nodiscard]] double now() const { return std::max(latest_start_, stretch_start_ + busy_); }

  void resume_at(double time) {
    stretch_start_ = earliest_ = time;
    busy_ = 0;
  }

 private:
  struct Result {
    double time = 0;
    std::uint32_t place = 0;  ///< Of the operation that gives it.
  };

  /// Two offsets from one base are known to be different places.
  struct Stores {
    Result last;
    Result last_elsewhere;  ///< From another base than the last.
    RowId base = Op::always;
    std::uint64_t offset = 0;
  };

  void start(std::uint32_t place) {
    const Op& op = course_.code.ops[place];
    const OpCost& cost = course_.costs[place];
    Result wait{earliest_, place};
    const auto wait_for = [&](const Result& result) {
      if (result.time > wait.time) wait = result;
    };
    wait_for(ready_[op.guard]);
    for (const RowId row : op.in) wait_for(ready_[row]);
    if (cost.waits_for_copies) {
      for (; groups_.size() > op.immediate; groups_.pop_front()) wait_for(groups_.front());
    }

    double latency = course_.timings[place].latency;
    busy_ += course_.timings[place].issue;
    for (; request_ < trace_.requests.size() && trace_.requests[request_].step == step_;
         ++request_) {
      const TracedRequest& request = trace_.requests[request_];
      Stores& stores = stores_.at(static_cast<std::size_t>(request.memory));
      const RowId base = op.in.empty() ? Op::always : op.in[0];
      const bool is_beside = base == stores.base && op.immediate != stores.offset;
      if (!cost.is_read_only) wait_for(is_beside ? stores.last_elsewhere : stores.last);
      if (request.deed != Deed::load)
        stores = {wait.time > stores.last.time ? wait : stores.last,
                  is_beside ? stores.last_elsewhere : stores.last, base, op.immediate};
      latency = std::max(latency, latency_of(request, place));
      busy_ += request.passes + request.slots;
    }
    if (op.role == Role::load) {
      for (; loads_.size() > course_.words_in_flight; loads_.pop_front()) wait_for(loads_.front());
      loads_.insert(loads_.end(), op.out.size(), {wait.time + latency, place});
    }

    course_.waits[wait.place] += std::max(wait.time - now(), 0.0);
    latest_start_ = std::max(latest_start_, wait.time);
    if (op.role == Role::jump || cost.waits_for_copies) earliest_ = wait.time;
    const Result result{wait.time + latency, latency > 0 ? place : wait.place};
    for (const RowId row : op.out) ready_[row] = result;
    if (op.role == Role::copy) copies_ = result;
    if (cost.commits_copies) groups_.push_back(copies_);
  }

  [[nodiscard]] double latency_of(const TracedRequest& request, std::uint32_t place) const {
    const CardConstants& card = course_.card;
    const double passes = request.passes;
    if (request.memory == TracedRequest::Memory::constant && passes == 0) return 0;
    if (request.lines == 0) return card.shared_clocks + passes;
    const L2Traffic& sent = sent_[request_];
    if (sent.bytes == 0) return card.l1_clocks + passes;
    return std::lerp(card.l2_clocks, card.dram_clocks, course_.dram_shares[place]) + passes +
           sent.clocks;
  }

  const Course& course_;
  const WarpTrace& trace_;
  const std::vector<L2Traffic>& sent_;
  std::size_t step_ = 0;
  std::size_t request_ = 0;

  double stretch_start_ = 0;  ///< A stretch runs from one jump or barrier to the next.
  double busy_ = 0;      ///< The clocks that it takes just to start the stretch's instructions.
  double earliest_ = 0;  ///< Nothing may start before its branch has been decided.
  double latest_start_ = 0;
  std::vector<Result> ready_;     ///< By row.
  std::array<Stores, 4> stores_;  ///< By the kind of memory.
  std::deque<Result> loads_;      ///< One for each register that they are to fill.
  Result copies_;
  std::deque<Result> groups_;  ///< Of asynchronous copies.
};

}  // namespace

double rate_of(Arithmetic pipe, const CardConstants& card) {
  const std::array rates{card.fp32_results,     card.fp64_results,    card.fp16_results,
                         card.integer_results,  card.special_results, card.conversion_results,
                         card.tensor_operations};
  return rates.at(static_cast<std::size_t>(pipe));
}

Lifetimes lifetimes_of(const Trace& trace, const Code& code, const std::vector<OpCost>& costs,
                       const L2Requests& sent, const std::vector<double>& dram_shares,
                       const CardConstants& card, int registers) {
  Lifetimes lifetimes{.waits = std::vector<double>(costs.size())};
  constexpr int registers_for_the_rest = 12;
  const auto words_in_flight =
      static_cast<std::size_t>(std::max(registers - registers_for_the_rest, 4));
  Course course{code, costs, dram_shares, card, {}, words_in_flight, lifetimes.waits};
  for (const OpCost& cost : costs) course.timings.push_back(timing_of(cost, card));

  std::uint64_t most_steps = 0;
  for (const auto& [rank, block] : trace.followed) {
    std::deque<WarpClock> warps;
    for (const WarpTrace& warp : block) warps.emplace_back(course, warp, sent.at(&warp));
    double clocks = 0;
    for (bool has_more = true; has_more;) {
      has_more = false;
      for (WarpClock& warp : warps) {
        has_more |= warp.run();
        clocks = std::max(clocks, warp.now());
      }
      for (WarpClock& warp : warps) warp.resume_at(clocks + card.shared_clocks);
    }
    const WarpTrace& longest = *std::max_element(
        block.begin(), block.end(), [](auto& a, auto& b) { return a.all_steps < b.all_steps; });
    const double clocks_per_step = clocks / static_cast<double>(longest.places.size());
    lifetimes.mean += clocks_per_step * static_cast<double>(longest.all_steps) /
                      static_cast<double>(trace.followed.size());
    if (longest.all_steps <= most_steps) continue;
    most_steps = longest.all_steps;
    lifetimes.clocks_per_step = clocks_per_step;
  }
  return lifetimes;
}

}  // namespace warpbook::emulator
