#include "common/emulator/checks/warp_clocks.h"

#include <algorithm>

namespace warpbook::emulator {

void WarpClocks::Times::include(Epoch epoch) {
  if (size() <= epoch.clock) resize(epoch.clock + 1);
  (*this)[epoch.clock] = std::max((*this)[epoch.clock], epoch.time);
}

void WarpClocks::Times::include(const Times& other) {
  if (size() < other.size()) resize(other.size());
  for (std::size_t clock = 0; clock < other.size(); ++clock)
    (*this)[clock] = std::max((*this)[clock], other[clock]);
}

void WarpClocks::Knowledge::include(const Knowledge& other) {
  seen.include(other.seen);
  fenced.include(other.fenced);
}

WarpClocks::WarpClocks(std::size_t blocks, std::size_t block_warps) : warps_(blocks * block_warps) {
  for (std::uint32_t number = 0; number < warps_.size(); ++number)
    warps_[number].known.seen.include(Epoch{clocks_per_warp * number, 1});
}

Epoch WarpClocks::now(const Warp& warp) const {
  const std::uint32_t clock = clocks_per_warp * number_of(warp);
  return {clock, warps_[number_of(warp)].known.seen[clock]};
}

Epoch WarpClocks::end_of_group(const Warp& warp, Queue queue) const {
  const auto index = static_cast<std::uint32_t>(queue);
  return {now(warp).clock + 1 + index, warps_[number_of(warp)].groups.at(index) + 1};
}

Epoch WarpClocks::end_of_phase(BarrierId barrier) {
  const Epoch last = state_of(barrier).last_end;
  return {last.clock, last.time + 1};
}

bool WarpClocks::has_seen(const Warp& warp, Epoch epoch) const {
  return warps_[number_of(warp)].known.seen.covers(epoch);
}

bool WarpClocks::has_fenced(const Warp& warp, Epoch epoch) const {
  return warps_[number_of(warp)].known.fenced.covers(epoch);
}

void WarpClocks::arrival(const Warp& warp, BarrierId barrier) {
  state_of(barrier).arrived.include(warps_[number_of(warp)].known);
  tick(warp);
}

void WarpClocks::end_phase(BarrierId barrier) {
  OfBarrier& state = state_of(barrier);
  ++state.last_end.time;
  state.ended = state.arrived;
  state.ended.seen.include(state.last_end);
}

void WarpClocks::passage(const Warp& warp, BarrierId barrier) {
  warps_[number_of(warp)].known.include(state_of(barrier).ended);
}

void WarpClocks::proxy_fence(const Warp& warp) {
  Knowledge& known = warps_[number_of(warp)].known;
  known.fenced.include(known.seen);
  tick(warp);
}

void WarpClocks::commit(const Warp& warp, Queue queue) {
  ++warps_[number_of(warp)].groups.at(static_cast<std::size_t>(queue));
}

void WarpClocks::wait_for_groups(const Warp& warp, Queue queue, std::uint32_t groups_left) {
  const auto [clock, open] = end_of_group(warp, queue);
  const std::uint32_t committed = open - 1;
  warps_[number_of(warp)].known.seen.include(
      Epoch{clock, committed - std::min(committed, groups_left)});
}

WarpClocks::OfBarrier& WarpClocks::state_of(BarrierId barrier) {
  const auto clock = static_cast<std::uint32_t>(clocks_per_warp * warps_.size() + barriers_.size());
  return barriers_.try_emplace(barrier, OfBarrier{{clock, 0}}).first->second;
}

void WarpClocks::tick(const Warp& warp) { ++warps_[number_of(warp)].known.seen[now(warp).clock]; }

}  // namespace warpbook::emulator
