#include "common/emulator/machine/waiting.h"

#include <algorithm>
#include <span>

#include "common/emulator/machine/multiprocessor.h"
#include "common/emulator/machine/vectors.h"

namespace warpbook::emulator {
namespace {

/// Lanes, the operation that they came by, and their frame.
struct Party {
  LaneMask lanes;
  const Op* op;
  Row* rows;
};

void hold(Warp& warp, std::span<const Party> parties) {
  Meeting meeting;
  for (const auto& [lanes, op, rows] : parties) {
    for (std::size_t index = 0; index + 1 < op->in.size(); ++index) {
      const Row& operand = rows[op->in[index]];
      const auto truth = [&](int lane) { return has_lane(operand[0], lane); };
      const LaneMask filled = meeting.lanes == 0 ? all_lanes : lanes;
      if (op->form.operands.at(index).is_predicate()) {
        assign(meeting.in.at(index), row_of(truth), filled);
      } else {
        assign(meeting.in.at(index), operand, filled);
      }
    }
    meeting.lanes |= lanes;
  }
  const Op& first = *parties[0].op;
  std::bit_cast<WarpFunction>(first.immediate)(warp, first.form, meeting);

  for (const auto& [lanes, op, rows] : parties) {
    if (op->role == Role::shuffle) {
      warp.core->tell(&Observer::shuffled, warp, *op, lanes, meeting.sources,
                      meeting.cheated & lanes);
    }
    for (std::size_t index = 0; index < op->out.size(); ++index) {
      Row& result = rows[op->out[index]];
      if (index > 0 || op->form.result.is_predicate()) {
        assign(result[0], meeting.truth, lanes);
      } else {
        assign(result, meeting.value, lanes);
      }
    }
  }
}

LaneMask lanes_with_mask(const Party& party, LaneMask mask) {
  const Row& masks = party.rows[party.op->in.back()];
  return party.lanes & lanes_where([&](int lane) { return masks[lane] == mask; });
}

/// Holds the meeting that this lane waits for, if everyone has come.
bool try_meeting(Warp& warp, const Party& own, int lane) {
  const LaneMask mask = own.rows[own.op->in.back()][lane];
  std::vector<Party> parties;
  LaneMask present = 0;
  for (const Path& path : warp.paths) {
    if (path.state != Path::State::at_meeting) continue;
    Party party{path.lanes, &warp.waiting_op(path), warp.frame(path.depth)};
    if (party.op->immediate != own.op->immediate || party.op->in.size() != own.op->in.size() ||
        party.op->form.variant != own.op->form.variant) {
      continue;
    }
    party.lanes = lanes_with_mask(party, mask);
    present |= party.lanes;
    if (party.lanes != 0) parties.push_back(party);
  }
  if ((mask & warp.alive & ~present) != 0) return false;

  hold(warp, parties);
  for (std::size_t index = warp.paths.size(); index-- > 0;) {
    const Path path = warp.paths[index];
    if ((path.lanes & present) == 0) continue;
    warp.paths[index].lanes &= ~present;
    warp.paths.push_back({path.lanes & present, path.place, path.depth});
  }
  std::erase_if(warp.paths, [](const Path& path) { return path.lanes == 0; });
  return true;
}

bool waits_at(const Path& path, int barrier) {
  return path.state == Path::State::at_barrier && path.barrier == barrier;
}

bool is_complete(const Block& block, int barrier) {
  std::uint32_t threads = block.arrived.at(barrier);
  bool has_everyone = true;
  for (const Warp& warp : block.warps) {
    LaneMask waiting = 0;
    for (const Path& path : warp.paths) waiting |= waits_at(path, barrier) ? path.lanes : 0;
    has_everyone &= waiting == warp.alive;
    if (waiting != 0 && waiting == warp.alive) threads += warp_lanes;  // Warps count whole.
  }
  const std::uint32_t expected = block.expected.at(barrier);
  return has_everyone || (expected != 0 && threads >= expected);
}

template <class Visit>
void for_each_waiting(Block& block, int barrier, Visit visit) {
  for (Warp& warp : block.warps) {
    for (Path& path : warp.paths) {
      if (waits_at(path, barrier)) visit(path, warp.waiting_op(path), warp.frame(path.depth));
    }
  }
}

void open(Block& block, int barrier) {
  Multiprocessor& core = *block.warps[0].core;
  core.tell(&Observer::block_barrier, block, barrier);
  ++core.changes;
  block.arrived.at(barrier) = 0;
  std::uint32_t present = 0;
  std::uint32_t in_favour = 0;
  for_each_waiting(block, barrier, [&](const Path& path, const Op& op, const Row* rows) {
    if (op.out.empty()) return;
    present += std::popcount(path.lanes);
    in_favour += std::popcount(path.lanes & rows[op.in[2]][0]);
  });
  for_each_waiting(block, barrier, [&](Path& path, const Op& op, Row* rows) {
    path.state = Path::State::ready;
    if (op.out.empty()) return;
    const auto kind = static_cast<BarrierKind>(op.form.variant);
    Row& result = rows[op.out[0]];
    if (kind == BarrierKind::count) return assign(result, row_filled_with(in_favour), path.lanes);
    const bool holds = kind == BarrierKind::all ? in_favour == present : in_favour > 0;
    assign(result[0], holds ? all_lanes : 0, path.lanes);
  });
}

}  // namespace

static void meet(Warp& warp, const Op& op, LaneMask lanes) {
  const Row& masks = warp.row(op.in.back());
  const LaneMask outsiders =
      lanes & lanes_where([&](int lane) { return (masks[lane] & lane_bits[lane]) == 0; });
  if (outsiders != 0) {
    const int lane = first_lane(outsiders);
    return warp.core->fail(
        warp, {.kind = Trouble::Kind::outside_mask, .op = op, .lane = lane, .value = masks[lane]},
        cudaErrorLaunchFailure);
  }
  // Usually they are all here already.
  for (Party waiting{lanes, &op, warp.rows}; waiting.lanes != 0;) {
    const LaneMask mask = masks[first_lane(waiting.lanes)];
    const LaneMask present = lanes_with_mask(waiting, mask);
    waiting.lanes &= ~present;
    if ((mask & warp.alive & ~present) == 0) {
      hold(warp, std::array{Party{present, &op, warp.rows}});
    } else {
      warp.divert({present, warp.place, warp.depth, Path::State::at_meeting});
    }
  }
}

Handler meeting_handler() { return widest<meet>(); }

bool hold_meetings(Warp& warp) {
  bool any = false;
  for (std::size_t index = 0; index < warp.paths.size();) {
    const Path path = warp.paths[index];
    const bool met = path.state == Path::State::at_meeting &&
                     try_meeting(warp, {path.lanes, &warp.waiting_op(path), warp.frame(path.depth)},
                                 first_lane(path.lanes));
    index = met ? 0 : index + 1;
    any |= met;
  }
  return any;
}

void come_to_barrier(Warp& warp, const Op& op, LaneMask lanes) {
  const int lane = first_lane(lanes);
  const int barrier = static_cast<int>(warp.row(op.in[0])[lane] % Block::barriers);
  warp.block->expected.at(barrier) = warp.row(op.in[1])[lane];
  if (static_cast<BarrierKind>(op.form.variant) == BarrierKind::arrive) {
    warp.block->arrived.at(barrier) += warp_lanes;
    ++warp.core->changes;
    warp.core->tell(&Observer::block_barrier_arrival, warp, barrier);
  } else {
    warp.divert({lanes, warp.place, warp.depth, Path::State::at_barrier, barrier});
  }
}

bool release_barriers(Block& block) {
  std::uint32_t in_use = 0;
  for (const Warp& warp : block.warps) {
    for (const Path& path : warp.paths) {
      if (path.state == Path::State::at_barrier) in_use |= 1U << path.barrier;
    }
  }
  bool any = false;
  for (const int barrier : LanesOf{in_use}) {
    if (!is_complete(block, barrier)) continue;
    open(block, barrier);
    any = true;
  }
  return any;
}

void report_deadlock(Block& block) {
  // Lanes at a warp function are the likelier cause: the barrier is only waiting for them.
  for (const Path::State state : {Path::State::at_meeting, Path::State::at_barrier}) {
    for (Warp& warp : block.warps) {
      for (const Path& path : warp.paths) {
        if (path.state != state) continue;
        const Op& op = warp.waiting_op(path);
        const int lane = first_lane(path.lanes);
        const LaneMask mask =
            state == Path::State::at_meeting ? warp.frame(path.depth)[op.in.back()][lane] : 0;
        return warp.core->fail(
            warp, {.kind = Trouble::Kind::deadlock, .op = op, .lane = lane, .value = mask},
            cudaErrorLaunchFailure);
      }
    }
  }
}

}  // namespace warpbook::emulator
