// Races in shared memory that have TMA or wgmma on one side. Such work may go on until it has been
// waited for, so that wait, and not its start, must come before any access that conflicts with it.
#include "common/emulator/checks/check.h"
#include "common/emulator/checks/checks.h"
#include "common/emulator/checks/warp_clocks.h"
#include "common/report/fault_text.h"

namespace warpbook::emulator {
namespace {

class AsyncProxyCheck : public Check {
 public:
  using Check::Check;

  void block_starts(Block& block) override {
    if (block.cluster_rank == 0)
      clusters_.insert_or_assign(&block,
                                 Cluster{WarpClocks(block.cluster.size(), block.warps.size())});
  }

  void block_barrier_arrival(Warp& warp, int number) override {
    clocks_of(warp).arrival(warp, &warp.block->expected.at(number));
  }

  void block_barrier(Block& block, int number) override {
    const BarrierId barrier = &block.expected.at(number);
    const auto takes_part = [&](const Warp& warp) {
      return block.expected.at(number) == 0 ||
             std::ranges::any_of(warp.paths, [&](const Path& path) {
               return path.state == Path::State::at_barrier && path.barrier == number;
             });
    };
    WarpClocks& clocks = clocks_of(block.warps[0]);
    for (const Warp& warp : block.warps) {
      if (takes_part(warp)) clocks.arrival(warp, barrier);
    }
    clocks.end_phase(barrier);
    for (const Warp& warp : block.warps) {
      if (takes_part(warp)) clocks.passage(warp, barrier);
    }
  }

  void arrival(Warp& warp, BarrierId barrier) override { clocks_of(warp).arrival(warp, barrier); }
  void phase_ends(Warp& warp, BarrierId barrier) override { clocks_of(warp).end_phase(barrier); }
  void passage(Warp& warp, BarrierId barrier) override { clocks_of(warp).passage(warp, barrier); }
  void proxy_fence(Warp& warp) override { clocks_of(warp).proxy_fence(warp); }
  void commit(Warp& warp, Queue queue) override { clocks_of(warp).commit(warp, queue); }
  void wait_for_groups(Warp& warp, Queue queue, std::uint32_t groups_left) override {
    clocks_of(warp).wait_for_groups(warp, queue, groups_left);
  }

  void access(Warp& warp, const Access& access) override {
    if (!access.array->is_shared() || access.is_of_mbarrier) return;
    std::vector<Cell>& cells = cluster_of(warp).cells[access.array];
    const std::uint32_t cell_bytes = code_.narrowest_async_access;
    cells.resize(access.array->bytes / cell_bytes + 1);
    const Use now = use_of(warp, access);
    for (const int lane : LanesOf{access.lanes}) {
      const std::uint32_t offset = access.offsets[lane];
      for (std::uint32_t cell = offset / cell_bytes; cell * cell_bytes < offset + access.width;
           ++cell)
        visit(cells[cell], now, {warp, access, lane});
    }
  }

 private:
  struct Use {
    const Op* op = nullptr;
    const Warp* warp = nullptr;
    Epoch end{};
    bool is_async = false;
    bool writes = false;
  };

  struct Cell {
    Use write;
    std::vector<Use> reads;  ///< The latest on each clock.
  };

  struct Cluster {
    WarpClocks clocks;
    std::map<const Array*, std::vector<Cell>> cells{};
  };

  struct Part {
    const Warp& warp;
    const Access& access;
    int lane;
  };

  Cluster& cluster_of(const Warp& warp) { return clusters_.at(warp.block->cluster[0]); }
  WarpClocks& clocks_of(const Warp& warp) { return cluster_of(warp).clocks; }

  Use use_of(const Warp& warp, const Access& access) {
    WarpClocks& clocks = clocks_of(warp);
    const Epoch end = access.async == nullptr ? clocks.now(warp)
                      : access.writes()       ? clocks.end_of_phase(access.async->barrier)
                                              : clocks.end_of_group(warp, access.async->queue);
    return {access.op, &warp, end, access.async != nullptr, access.writes()};
  }

  void visit(Cell& cell, const Use& now, const Part& part) {
    const WarpClocks& clocks = clocks_of(part.warp);
    const auto check = [&](const Use& earlier) {
      if ((earlier.is_async || now.is_async) && !clocks.has_seen(part.warp, earlier.end))
        tell_of_race(earlier, now, part);
    };
    check(cell.write);
    if (now.writes) {
      std::ranges::for_each(cell.reads, check);
      // A plain write may cover only part of the cell, and leave the rest as it was read.
      if (now.is_async) cell.reads.clear();
      cell.write = now;
      return;
    }
    if (now.is_async && !cell.write.is_async && clocks.has_seen(part.warp, cell.write.end) &&
        !clocks.has_fenced(part.warp, cell.write.end))
      tell_of_missing_fence(cell.write, now, part);
    const auto own =
        std::ranges::find(cell.reads, now.end.clock, [](const Use& use) { return use.end.clock; });
    (own == cell.reads.end() ? cell.reads.emplace_back() : *own) = now;
  }

  [[nodiscard]] static std::string name_of(const Use& use) {
    const char* const what = use.op->role == Role::warpgroup_product ? "a wgmma"
                             : use.is_async ? (use.writes ? "an asynchronous load" : "a bulk store")
                                            : (use.writes ? "a write" : "a read");
    return fmt::format("{} by warp {} of block {}", what, use.warp->number,
                       to_text(use.warp->block->index));
  }

  [[nodiscard]] static const char* advice_for(const Use& earlier, const Use& now) {
    if (!earlier.is_async) {
      return now.writes
                 ? "A stage may be filled again only once every warp that uses it has said that it "
                   "is done, at an mbarrier or at __syncthreads()."
                 : "After the writes, make a proxy fence, and then a barrier that both warps take.";
    }
    if (earlier.writes) {
      return "Every warp that uses the data must wait at the mbarrier that the load reports to, "
             "with "
             "the parity of that phase. The bytes that are announced must cover every load of the "
             "phase.";
    }
    if (earlier.op->role == Role::warpgroup_product) {
      return "A wgmma goes on reading until wgmma.wait_group covers its committed group. Only then "
             "may "
             "its warp release the stage, and the stage may be filled only once all have done so.";
    }
    return "A bulk store goes on reading until cp.async.bulk.wait_group.read covers its committed "
           "group. "
           "Other warps need a barrier after that wait.";
  }

  void tell(const Use& earlier, const Use& now, const Part& part, std::string_view trouble,
            const char* advice) {
    if (!is_news(*earlier.op, *now.op)) return;
    report(part.warp,
           {"race",
            fmt::format("In {}, {} {} {} {}.", launch_.kernel, name_of(now),
                        now.writes ? "overwrites" : "uses",
                        part.access.array->element_text(part.access.offsets[part.lane]), trouble),
            {mark(*earlier.op, name_of(earlier)), mark(*now.op, name_of(now))},
            advice,
            Precedence::race});
  }

  [[gnu::noinline]] void tell_of_race(const Use& earlier, const Use& now, const Part& part) {
    tell(earlier, now, part,
         fmt::format("while {} may still be {} it", name_of(earlier),
                     earlier.writes ? "writing" : "reading"),
         advice_for(earlier, now));
  }

  [[gnu::noinline]] void tell_of_missing_fence(const Use& earlier, const Use& now,
                                               const Part& part) {
    tell(earlier, now, part,
         fmt::format("after {}, with no proxy fence between them", name_of(earlier)),
         "TMA and wgmma reach shared memory through the async proxy, and may not see what threads "
         "have "
         "written. Put fence.proxy.async after the writes, before the barrier.");
  }

  std::map<const Block*, Cluster> clusters_;  ///< By their first blocks.
};

}  // namespace

NewObserver async_proxy_check(Grid& grid) { return std::make_unique<AsyncProxyCheck>(grid); }

}  // namespace warpbook::emulator
