#include "common/emulator/estimate/traffic.h"

#include <algorithm>
#include <cmath>

#include "common/emulator/estimate/cache.h"

namespace warpbook::emulator {
namespace {

/// DRAM is read two sectors at a time, and L2 finds room for as much.
constexpr int pair_bytes = 2 * sector_bytes;
constexpr std::uint32_t pair_words = 0xFFFF;

/// Somewhere between those of a lone sector and of a whole line.
double l2_clocks(Deed deed, std::uint32_t words, const CardConstants& card) {
  const double lone = deed == Deed::load    ? card.l2_lone_loads
                      : deed == Deed::store ? card.l2_lone_stores
                                            : card.l2_lone_atomics;
  const double whole = line_bytes / (deed == Deed::load ? card.l2_load_bytes : card.l2_store_bytes);
  return std::lerp(1 / lone, whole,
                   (bytes_in_sectors(words) - sector_bytes) / (1.0 * line_bytes - sector_bytes));
}

/// One multiprocessor's L1. Its resident warps take turns, each with as many requests as it might
/// have on their way at once.
class L1 {
 public:
  L1(const std::vector<OpCost>& costs, const CardConstants& card, double bytes, L2Requests& sent)
      : costs_(costs), card_(card), cache_(bytes / line_bytes), sent_(sent) {}

  void admit(const BlockTrace& block) {
    for (const WarpTrace& warp : block) {
      sent_[&warp].resize(warp.requests.size());
      warps_.push_back({&warp, sent_[&warp].data()});
    }
  }

  void run() {
    const auto has_ended = [&](Cursor& warp) {
      constexpr int requests_a_turn = 8;
      for (int count = 0; count < requests_a_turn; ++count) {
        if (!advance(warp)) return true;
      }
      return false;
    };
    while (!warps_.empty()) std::erase_if(warps_, has_ended);
  }

 private:
  struct Cursor {
    const WarpTrace* trace;
    L2Traffic* sent;
    std::size_t request = 0;
    std::size_t line = 0;
  };

  /// Serves its next request that has lines. False if there is none.
  bool advance(Cursor& warp) {
    const std::vector<TracedRequest>& requests = warp.trace->requests;
    while (warp.request < requests.size() && requests[warp.request].lines == 0) ++warp.request;
    if (warp.request == requests.size()) return false;
    const TracedRequest& request = requests[warp.request];
    L2Traffic& sent = warp.sent[warp.request++];
    const double slowness = request.is_real ? card_.real_atomic_clocks / card_.atomic_clocks : 1;
    sent.clocks = static_cast<float>(request.extra_turns * slowness / card_.l2_lone_atomics);
    for (int count = 0; count < request.lines; ++count) {
      const std::uint32_t missed = miss(*warp.trace, request, warp.trace->lines[warp.line++]);
      if (missed == 0) continue;
      sent.bytes += static_cast<float>(bytes_in_sectors(missed));
      sent.clocks += static_cast<float>(l2_clocks(request.deed, missed, card_));
    }
    return true;
  }

  /// The words that go on to L2. Every store does.
  std::uint32_t miss(const WarpTrace& warp, const TracedRequest& request, LineUse use) {
    const bool is_local = request.memory == TracedRequest::Memory::local;
    const bool skips = request.deed != Deed::load || costs_[warp.places[request.step]].skips_l1;
    if (skips && !is_local) return use.words;
    std::uint32_t& held = cache_.use(use.line, [](std::uint32_t) {});
    const std::uint32_t missed = use.words & ~held;
    held |= whole_sectors(use.words);
    return skips ? use.words : missed;
  }

  const std::vector<OpCost>& costs_;
  const CardConstants& card_;
  LineCache<std::uint32_t> cache_;
  L2Requests& sent_;
  std::vector<Cursor> warps_;
};

}  // namespace

std::vector<DramTraffic> dram_traffic(Trace& trace, std::size_t ops, const CardConstants& card,
                                      const Placement& placement) {
  // The blocks that are resident together are a wave, and their warps keep in step.
  const auto wave_size = static_cast<std::uint64_t>(card.multiprocessors) * placement.resident;
  std::stable_sort(trace.visits.begin(), trace.visits.end(), [&](const auto& a, const auto& b) {
    return std::tuple(a.block / wave_size, a.turn, a.block) <
           std::tuple(b.block / wave_size, b.turn, b.block);
  });

  const double scale = std::exp2(trace.halvings);
  std::vector<DramTraffic> traffic(ops);
  const auto move = [&](std::uint32_t place, std::uint32_t words, double least_cost) {
    if (words == 0) return;
    const double bytes = bytes_in_sectors(words);
    traffic[place].bytes += scale * bytes;
    traffic[place].cost += scale * std::max(bytes, least_cost);
  };
  struct Held {
    std::uint32_t loaded;
    std::uint32_t written;
    std::uint32_t writer;
    double least_cost;  ///< Its share of a lone trip's. The halves of a line travel together.
  };
  // The rest of a sector that was only partly written must be fetched.
  const auto fill = [&](const Held& held) {
    move(held.writer, whole_sectors(held.written) & ~held.written & ~held.loaded, held.least_cost);
  };
  const auto evict = [&](const Held& held) {
    fill(held);
    move(held.writer, held.written, held.least_cost);
  };
  LineCache<Held> cache(card.l2_bytes_held() / pair_bytes / scale);
  for (const Visit& visit : trace.visits) {
    std::uint32_t fetched = 0;
    for (const int half : {0, 1}) {
      const std::uint32_t pair = pair_words << 16 * half;
      const std::uint32_t words = visit.use.words & pair;
      if (words == 0) continue;
      Held& held = cache.use(2 * visit.use.line + half, evict);
      const std::uint32_t lacking = words & ~held.loaded & ~held.written;
      if (visit.deed != Deed::store && lacking != 0) {
        traffic[visit.place].loaded_bytes += scale * bytes_in_sectors(lacking);
        fetched |= pair;
        held.loaded = pair;
      }
      if (visit.deed == Deed::load) continue;
      held.written |= words;
      held.writer = visit.place;
      held.least_cost = card.dram_lone_bytes / (words == visit.use.words ? 1 : 2);
    }
    move(visit.place, fetched, card.dram_lone_bytes);
  }
  cache.for_each(fill);
  return traffic;
}

L2Requests l2_traffic(const Trace& trace, const std::vector<OpCost>& costs,
                      const CardConstants& card, const Placement& placement) {
  L2Requests sent;
  std::optional<L1> l1;
  // Too few blocks may have been followed to fill a multiprocessor. They get only their share.
  const double share =
      std::min(1.0, static_cast<double>(trace.followed.size()) / placement.resident);
  int admitted = 0;
  for (const auto& [rank, block] : trace.followed) {
    if (admitted % placement.each == 0) l1.emplace(costs, card, share * placement.l1_bytes, sent);
    l1->admit(block);
    ++admitted;
    if (admitted % placement.each == 0 || admitted % placement.each % placement.resident == 0)
      l1->run();
  }
  if (l1) l1->run();
  return sent;
}

}  // namespace warpbook::emulator
