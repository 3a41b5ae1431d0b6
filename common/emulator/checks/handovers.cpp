#include "common/emulator/checks/handovers.h"

namespace warpbook::emulator {

void Handovers::start(const Block& block) {
  warps_.resize(std::max(warps_.size(), block.slot + 1));
  warps_[block.slot].assign(block.warps.size(), {});
}

Handovers::SetId Handovers::join(SetId left, SetId right) {
  const auto includes = [&](SetId whole, SetId part) {
    return part == 0 || part == whole || part == sets_[whole].parts[0] ||
           part == sets_[whole].parts[1];
  };
  if (includes(left, right)) return left;
  if (includes(right, left)) return right;
  sets_.push_back({std::max(sets_[left].time, sets_[right].time), nullptr, {left, right}});
  return sets_.size() - 1;
}

void Handovers::fence(const Warp& warp, LaneMask lanes, Scope scope) {
  const std::uint32_t time = clock_.fence();
  Row lane_times = clock_.last_meetings(warp, first_lane(lanes));
  assign(lane_times, row_filled_with(time), lanes);
  fences_.push_back(
      {warp.block->turn.rank, warp.number, scope, clock_.of(*warp.block).last_barrier, lane_times});
  WarpSets& own = sets_of(warp);
  own.acquired = own.seen;
  sets_.push_back({time, &fences_.back(), {own.released, own.seen}});
  own.released = sets_.size() - 1;
}

void Handovers::block_barrier(const Block& block) {
  if (fences_.empty()) return;
  for (const auto set : {&WarpSets::seen, &WarpSets::acquired, &WarpSets::released}) {
    SetId all = 0;
    for (const WarpSets& own : warps_[block.slot]) all = join(all, own.*set);
    for (WarpSets& own : warps_[block.slot]) own.*set = all;
  }
}

void Handovers::signal(const Warp& warp, const Access& access) {
  if (fences_.empty() || access.data == nullptr) return;
  WarpSets& own = sets_of(warp);
  const bool is_one_flag = access.shape == Access::Shape::one_element;
  for (const int lane : LanesOf{is_one_flag ? lane_bit(first_lane(access.lanes)) : access.lanes}) {
    const std::byte* const flag = access.data + access.offsets[lane];
    const auto found = behind_flags_.find(flag);
    const SetId behind = found == behind_flags_.end() ? 0 : found->second;
    if (access.op->is_read) {
      const bool are_same = own.acquired == own.seen;
      own.seen = join(own.seen, behind);
      if (access.op->acquires == Acquires::at_once)
        own.acquired = are_same ? own.seen : join(own.acquired, behind);
    }
    // An atomic update keeps what was behind the flag, and a store replaces it.
    const SetId now = join(own.released, access.kind == Access::Kind::atomic ? behind : 0);
    if (access.writes() && now != behind) behind_flags_[flag] = now;
  }
}

void Handovers::arrival(const Warp& warp, BarrierId barrier) {
  SetId& arrived = behind_barriers_[barrier].arrived;
  arrived = join(arrived, sets_of(warp).released);
}

void Handovers::end_phase(BarrierId barrier) {
  Phases& phases = behind_barriers_[barrier];
  phases.ended = phases.arrived;
}

void Handovers::passage(const Warp& warp, BarrierId barrier) {
  WarpSets& own = sets_of(warp);
  const bool are_same = own.acquired == own.seen;
  const SetId ended = behind_barriers_[barrier].ended;
  own.seen = join(own.seen, ended);
  own.acquired = are_same ? own.seen : join(own.acquired, ended);
}

bool Handovers::holds(SetId set, Stamp earlier, const Warp& warp, bool minds_scope) {
  if (sets_[set].time <= earlier.time) return false;
  if (search_.root != set) {
    search_ = {.root = set};
    search_.pending.emplace(sets_[set].time, set);
  }
  const std::uint64_t block = clock_.block_of(earlier);
  const auto is_cover = [&](const Fence* fence) {
    if (minds_scope && fence->scope == Scope::block && block != warp.block->turn.rank) return false;
    return earlier.time < fence->block_time ||
           (earlier.thread() / warp_lanes == fence->warp &&
            earlier.time < fence->lane_times[earlier.thread() % warp_lanes]);
  };
  const std::vector<const Fence*>& known = search_.by_block[block];
  if (std::any_of(known.begin(), known.end(), is_cover)) return true;
  while (!search_.pending.empty() && search_.pending.top().first > earlier.time) {
    const Set& next = sets_[search_.pending.top().second];
    search_.pending.pop();
    for (const SetId part : next.parts) {
      if (part != 0 && search_.visited.insert(part).second)
        search_.pending.emplace(sets_[part].time, part);
    }
    if (next.fence == nullptr) continue;
    search_.by_block[next.fence->block].push_back(next.fence);
    if (next.fence->block == block && is_cover(next.fence)) return true;
  }
  return false;
}

bool Handovers::covers(Stamp earlier, const Warp& warp, Manner manner) {
  // Only a plain access to another block's data can meet a stale cache.
  const bool needs_acquiring =
      manner == Manner::plain && clock_.block_of(earlier) != warp.block->turn.rank;
  return holds(needs_acquiring ? sets_of(warp).acquired : sets_of(warp).seen, earlier, warp);
}

Handovers::Gap Handovers::gap_in(Stamp earlier, const Warp& warp) {
  const SetId seen = sets_of(warp).seen;
  if (holds(seen, earlier, warp)) return Gap::second_fence;
  return holds(seen, earlier, warp, /*minds_scope=*/false) ? Gap::scope : Gap::no_handover;
}

}  // namespace warpbook::emulator
