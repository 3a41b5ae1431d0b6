// Accesses to the shared memory of another block, at a time when it need not be there.
#include "common/emulator/checks/check.h"
#include "common/emulator/checks/checks.h"
#include "common/report/fault_text.h"

namespace warpbook::emulator {
namespace {

class ClusterCheck : public Check {
 public:
  using Check::Check;

  void access(Warp& warp, const Access& access) override {
    const Block* const owner = access.array->owner;
    if (owner == nullptr || owner == warp.block) return;
    const int lane = access.async != nullptr ? access.async->lane : first_lane(access.lanes);
    const bool is_early = warp.cluster_passages[lane] == 0;
    const bool is_late =
        std::ranges::all_of(owner->warps, [](const Warp& other) { return other.alive == 0; });
    if (!(is_early || is_late) || !is_news(*access.op)) return;
    report(warp, {"race",
                  fmt::format("{} uses {} of block {}, which {}.", who(warp, lane),
                              access.array->element_text(access.first), to_text(owner->index),
                              is_early ? "may not have started" : "has ended"),
                  {mark(*access.op, "the access")},
                  is_early ? "Pass the cluster's barrier, cluster.sync(), before the first use of "
                             "another block's shared memory."
                           : "Shared memory ends with its block. A block must stay, for instance "
                             "at a last cluster.sync(), until the others have finished with it."});
  }
};

}  // namespace

NewObserver cluster_check(Grid& grid) { return std::make_unique<ClusterCheck>(grid); }

}  // namespace warpbook::emulator
