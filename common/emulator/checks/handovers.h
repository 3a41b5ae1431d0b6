/// @file
/// How threads hand data over without a barrier. One makes a fence and then sets a flag. Another
/// sees the flag, and from then on may use whatever the fence covered.
#pragma once

#include <deque>
#include <queue>
#include <unordered_map>
#include <unordered_set>

#include "common/emulator/checks/ordering.h"

namespace warpbook::emulator {

/// What a warp has seen is kept for all its lanes together, since they often pass a flag's value
/// round by a shuffle or a vote.
class Handovers {
 public:
  explicit Handovers(Clock& clock) : clock_(clock) {}

  void start(const Block& block);
  void fence(const Warp& warp, LaneMask lanes, Scope scope);
  void block_barrier(const Block& block);
  /// Takes an atomic or volatile access.
  void signal(const Warp& warp, const Access& access);

  /// An mbarrier, or a cluster's barrier, is a flag that shows only once its phase has ended.
  void arrival(const Warp& warp, BarrierId barrier);
  void end_phase(BarrierId barrier);
  void passage(const Warp& warp, BarrierId barrier);

  /// Whether some fence that this warp has acquired covers the access.
  bool covers(Stamp earlier, const Warp& warp, Manner manner);

  /// What a handover of the access to this warp lacks.
  enum class Gap { no_handover, scope, second_fence };
  Gap gap_in(Stamp earlier, const Warp& warp);

 private:
  /// The accesses that came before a fence, for the threads that made it.
  struct Fence {
    std::uint64_t block;
    int warp;
    Scope scope;
    std::uint32_t block_time;
    Row lane_times;
  };

  /// A set of fences: its own, if it has one, and those of two older sets. 0 is the empty set.
  using SetId = std::uint32_t;
  struct Set {
    std::uint32_t time;  ///< No fence in it is later.
    const Fence* fence;
    std::array<SetId, 2> parts;
  };

  /// A walk through a set, from its newest fences back. It goes only as far as a question needs.
  struct Search {
    SetId root = 0;
    std::priority_queue<std::pair<std::uint32_t, SetId>> pending{};
    std::unordered_set<SetId> visited{};
    std::unordered_map<std::uint64_t, std::vector<const Fence*>> by_block{};
  };

  struct WarpSets {
    SetId seen = 0;      ///< Behind the flags that it has read.
    SetId acquired = 0;  ///< The part of those that its plain accesses may rely on.
    SetId released = 0;  ///< What a flag that it sets hands on.
  };

  struct Phases {
    SetId arrived = 0;
    SetId ended = 0;
  };

  WarpSets& sets_of(const Warp& warp) { return warps_[warp.block->slot][warp.number]; }
  SetId join(SetId left, SetId right);
  bool holds(SetId set, Stamp earlier, const Warp& warp, bool minds_scope = true);

  Clock& clock_;
  std::deque<Fence> fences_;
  std::vector<Set> sets_{1};
  std::vector<std::vector<WarpSets>> warps_;  ///< By the block's slot.
  std::unordered_map<const std::byte*, SetId> behind_flags_;
  std::unordered_map<BarrierId, Phases> behind_barriers_;
  Search search_;
};

}  // namespace warpbook::emulator
