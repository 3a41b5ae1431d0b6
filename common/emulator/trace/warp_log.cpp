#include "common/emulator/trace/warp_log.h"

#include <algorithm>

namespace warpbook::emulator {
namespace {

using Cursors = std::array<const LogEntry*, warp_lanes>;

struct Group {
  SiteId site;
  LaneMask lanes;
};

/// The lanes that move next: those whose next site ranks first.
Group next_group(const Sites& sites, LaneMask lanes, const Cursors& next) {
  Group group{next[std::countr_zero(lanes)]->site, 0};
  SiteId known_later = root_site;
  for (const int lane : LanesOf{lanes}) {
    const SiteId site = next[lane]->site;
    if (site == group.site) {
      group.lanes |= lane_bit(lane);
    } else if (site != known_later && sites.before(site, group.site)) {
      group = {site, lane_bit(lane)};
    } else {
      known_later = site;
    }
  }
  return group;
}

/// Replays entries for as long as all 32 lanes are at the same site, which is most of the time.
void replay_in_step(const Sites& sites, Cursors& next, const Cursors& end, Tally& tally) {
  std::ptrdiff_t shortest = end[0] - next[0];
  for (int lane = 1; lane < warp_lanes; ++lane)
    shortest = std::min(shortest, end[lane] - next[lane]);

  LaneAddresses addresses;
  std::ptrdiff_t step = 0;
  for (; step < shortest; ++step) {
    const SiteId id = next[0][step].site;
    SiteId differences = 0;
#pragma GCC unroll 8
    for (int lane = 0; lane < warp_lanes; ++lane) {
      differences |= next[lane][step].site ^ id;
      addresses[lane] = next[lane][step].address;
    }
    if (differences != 0) break;
    if (sites[id].is_access()) tally.add(id, sites[id], ~LaneMask{0}, addresses);
  }
  for (const LogEntry*& cursor : next) cursor += step;
}

}  // namespace

bool WarpLog::empty() const {
  return std::all_of(lanes_.begin(), lanes_.end(), [](const LaneLog& log) { return log.empty(); });
}

void WarpLog::replay(const Sites& sites, LaneMask unfinished, Tally& tally) {
  Cursors next{};
  Cursors end{};
  for (int lane = 0; lane < warp_lanes; ++lane) {
    next[lane] = lanes_[lane].data();
    end[lane] = next[lane] + lanes_[lane].size();
  }
  replay_in_step(sites, next, end, tally);

  LaneMask left = 0;
  for (int lane = 0; lane < warp_lanes; ++lane) {
    if (next[lane] != end[lane]) left |= lane_bit(lane);
  }

  LaneAddresses addresses{};
  while (left != 0 && (unfinished & ~left) == 0) {
    const Group group = next_group(sites, left, next);
    for (const int lane : LanesOf{group.lanes}) {
      addresses[lane] = next[lane]->address;
      if (++next[lane] == end[lane]) left &= ~lane_bit(lane);
    }
    const Site& site = sites[group.site];
    if (site.is_access()) tally.add(group.site, site, group.lanes, addresses);
  }

  for (int lane = 0; lane < warp_lanes; ++lane) {
    LaneLog& log = lanes_[lane];
    log.erase(log.begin(), log.begin() + (next[lane] - log.data()));
  }
}

}  // namespace warpbook::emulator
