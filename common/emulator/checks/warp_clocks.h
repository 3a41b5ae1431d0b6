/// @file
/// Vector clocks for one cluster: what each of its warps can be sure has happened.
#pragma once

#include <unordered_map>

#include "common/emulator/machine/warp.h"

namespace warpbook::emulator {

/// A point in the life of something that has a clock: a warp, its queue of products or of bulk
/// stores, which count groups, or a barrier, which counts phases.
struct Epoch {
  std::uint32_t clock = 0;
  std::uint32_t time = 0;  ///< 0 is before everything.
};

class WarpClocks {
 public:
  explicit WarpClocks(std::size_t blocks, std::size_t block_warps);

  [[nodiscard]] Epoch now(const Warp& warp) const;
  /// When the queue's group that is still open, or the barrier's present phase, will have ended.
  [[nodiscard]] Epoch end_of_group(const Warp& warp, Queue queue) const;
  Epoch end_of_phase(BarrierId barrier);

  [[nodiscard]] bool has_seen(const Warp& warp, Epoch epoch) const;
  /// Whether there has also been a proxy fence since.
  [[nodiscard]] bool has_fenced(const Warp& warp, Epoch epoch) const;

  // See Observer.
  void arrival(const Warp& warp, BarrierId barrier);
  void end_phase(BarrierId barrier);
  void passage(const Warp& warp, BarrierId barrier);
  void proxy_fence(const Warp& warp);
  void commit(const Warp& warp, Queue queue);
  void wait_for_groups(const Warp& warp, Queue queue, std::uint32_t groups_left);

 private:
  /// By clock. Those beyond its end are at 0.
  struct Times : std::vector<std::uint32_t> {
    [[nodiscard]] bool covers(Epoch epoch) const {
      return epoch.time <= (epoch.clock < size() ? (*this)[epoch.clock] : 0);
    }
    void include(Epoch epoch);
    void include(const Times& other);
  };

  struct Knowledge {
    Times seen;
    Times fenced;

    void include(const Knowledge& other);
  };

  struct OfWarp {
    Knowledge known;
    std::array<std::uint32_t, 2> groups{};  ///< Committed so far, by queue.
  };

  struct OfBarrier {
    Epoch last_end;
    Knowledge arrived{};
    Knowledge ended{};
  };

  static constexpr std::uint32_t clocks_per_warp = 3;

  static std::uint32_t number_of(const Warp& warp) {
    return warp.block->cluster_rank * warp.block->warps.size() + warp.number;
  }
  OfBarrier& state_of(BarrierId barrier);
  void tick(const Warp& warp);

  std::vector<OfWarp> warps_;
  std::unordered_map<BarrierId, OfBarrier> barriers_;
};

}  // namespace warpbook::emulator
