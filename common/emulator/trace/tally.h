/// @file
/// Adds up requests, site by site.
#pragma once

#include <utility>
#include <vector>

#include "common/emulator/trace/request_cost.h"
#include "common/emulator/trace/sites.h"

namespace warpbook::emulator {

struct SiteTally {
  SiteId site;
  Counts counts{};
  Request worst{};  ///< Its offsets are still addresses.
  std::pair<std::uint64_t, int> worst_waste{};
};

class Tally {
 public:
  /// Names the warp that the next requests come from.
  void set_origin(const Extent& block, int warp) {
    block_ = block;
    warp_ = warp;
  }

  void add(SiteId id, const Site& site, LaneMask lanes, const LaneAddresses& addresses) {
    const Counts counts =
        cost_of_request(static_cast<Traffic>(site.event), site.width, lanes, addresses);
    SiteTally& tally = tally_of(id);
    tally.counts += counts;
    // Of two requests that waste the same, the fuller one is the better example.
    const std::pair waste(counts.waste(), std::popcount(lanes));
    if (waste <= tally.worst_waste) return;
    tally.worst_waste = waste;
    tally.worst = {.width = site.width, .lanes = lanes, .block = block_, .warp = warp_};
    for (const int lane : LanesOf{lanes}) {
      tally.worst.offsets[lane] = static_cast<std::int64_t>(addresses[lane]);
    }
  }

  /// Everything since the last call, in the order first seen.
  std::vector<SiteTally> take() {
    positions_.clear();
    return std::exchange(tallies_, {});
  }

 private:
  SiteTally& tally_of(SiteId id) {
    if (id >= positions_.size()) positions_.resize(id + 1);
    if (positions_[id] == 0) {
      tallies_.push_back({id});
      positions_[id] = tallies_.size();
    }
    return tallies_[positions_[id] - 1];
  }

  std::vector<SiteTally> tallies_;
  std::vector<std::size_t> positions_;  ///< By site, counted from 1.
  Extent block_{};
  int warp_ = 0;
};

}  // namespace warpbook::emulator
