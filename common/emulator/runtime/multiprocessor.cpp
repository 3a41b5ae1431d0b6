#include "common/emulator/runtime/multiprocessor.h"

#include "common/emulator/checks/control_faults.h"
#include "common/emulator/runtime/signals.h"

// Kernels see these as constants: see device_launch_parameters.h.
// NOLINTBEGIN(readability-identifier-naming)
__thread uint3 threadIdx;
__thread uint3 blockIdx;
__thread dim3 blockDim;
__thread dim3 gridDim;
// NOLINTEND(readability-identifier-naming)

namespace warpbook::emulator {
namespace {

/// A lane gives way after this many loop iterations, so that a spin-wait lets the others run.
constexpr int slice_iterations = 256;

/// A lane whose log is this long waits for the rest of its warp, which bounds the logs' memory.
constexpr std::size_t long_log = 1 << 14;

/// The rest may be waiting for that very lane, so after this many rounds the log is replayed alone.
constexpr int most_rounds_held = 4096;

}  // namespace

Multiprocessor& Multiprocessor::of_this_thread() {
  // On the heap, since traced code may touch thread-local storage unchecked.
  static thread_local const auto own = std::make_unique<Multiprocessor>();
  return *own;
}

Multiprocessor::Multiprocessor() : signal_stack_(install_signal_stack()) {}

void Multiprocessor::begin_launch(RunningLaunch& launch) {
  const int threads = static_cast<int>(volume(launch.config.block));
  blockDim = launch.config.block;
  gridDim = launch.config.grid;
  block_.launch = &launch;
  block_.reported.clear();
  block_.shared.begin_launch(launch.config.shared_bytes);
  block_.races.begin_launch(threads);
  block_.lanes.resize(threads);
  for (int rank = 0; rank < threads; ++rank) {
    Lane& lane = block_.lanes[rank];
    lane.multiprocessor = this;
    lane.rank = rank;
    lane.index = index_in(launch.config.block, rank);
  }
  warps_.clear();
  warps_.resize((threads + warp_lanes - 1) / warp_lanes);
}

std::vector<SiteTally> Multiprocessor::end_launch() {
  for (Lane& lane : block_.lanes) {
    if (lane.fiber.has_stack()) stacks_.give_back(lane.fiber.release_stack());
  }
  inspector_.end_launch();
  return tally_.take();
}

void Multiprocessor::run_block(std::uint64_t turn, bool traced) {
  blockIdx = block_.index = block_.launch->block_of(turn);
  block_.traced = traced;
  ++block_.serial;
  block_.races.begin_block(turn);
  inspector_.begin_block();
  loop_iterations_ = 0;
  votes_ = {};
  for (Lane& lane : block_.lanes) {
    static_cast<LaneProgress&>(lane) = {};
    warp_of(lane).alive |= lane_bit(lane.rank % warp_lanes);
  }

  do {
    for (bool any_ready = true; any_ready;) {
      any_ready = false;
      for (int index = 0; index < static_cast<int>(warps_.size()); ++index) {
        run_warp(index);
        if (block_.launch->stopped()) return;
        any_ready |= warps_[index].ready() != 0;
      }
    }
  } while (release_barrier());
}

/// Runs a warp until all of its lanes wait for other warps, or one has had its slice.
void Multiprocessor::run_warp(int index) {
  Warp& warp = warps_[index];
  if (warp.ready() == 0) return;
  if (block_.traced && warp.log == nullptr) {
    if (spare_logs_.empty()) spare_logs_.push_back(std::make_unique<WarpLog>());
    warp.log = std::move(spare_logs_.back());
    spare_logs_.pop_back();
  }
  while (run_round(index)) {
  }
  // Handing an empty log on to the next warp keeps it in the cache.
  if (warp.log != nullptr && warp.log->empty()) spare_logs_.push_back(std::move(warp.log));
}

/// Gives each ready lane one turn. Returns whether the warp should have another round at once.
bool Multiprocessor::run_round(int index) {
  Warp& warp = warps_[index];
  bool held = false;
  for (const int position : LanesOf{warp.ready()}) {
    Lane& lane = block_.lanes[index * warp_lanes + position];
    lane.log = warp.log == nullptr ? nullptr : &(*warp.log)[position];
    if (lane.log != nullptr && lane.log->size() > long_log) {
      held = true;
      continue;
    }
    resume(lane);
    if (block_.launch->stopped()) return false;
  }
  warp.rounds_held = held ? warp.rounds_held + 1 : 0;
  const bool sliced = warp.ready() != 0;
  const bool met = finish_meetings(index);
  if (warp.log != nullptr) replay(index);
  return met && !sliced;
}

void Multiprocessor::replay(int index) {
  Warp& warp = warps_[index];
  tally_.set_origin(extent_of(block_.index), index);
  warp.log->replay(block_.sites, warp.rounds_held > most_rounds_held ? 0 : warp.ready(), tally_);
}

void Multiprocessor::resume(Lane& lane) {
  if (!lane.fiber.has_stack()) {
    lane.fiber.prepare(stacks_.take(), lane_main);
    lane.calls.reset();
  }
  threadIdx = lane.index;
  switches_ = switches_ + 1;
  running_lane = &lane;
  lane.fiber.resume();
  running_lane = observed_lane = nullptr;
  inspector_.settle_store();
  if (lane.finished) {
    stacks_.give_back(lane.fiber.release_stack());
    warp_of(lane).alive &= ~lane_bit(lane.rank % warp_lanes);
  }
}

void Multiprocessor::lane_main() {
  Lane& lane = *running_lane;
  const KernelCall& call = lane.multiprocessor->block_.launch->call;
  observed_lane = &lane;
  call.run(call.arguments);
  observed_lane = nullptr;
  lane.finished = true;
  lane.fiber.suspend();
}

void Multiprocessor::jump_back(Lane& lane, const CallStack::Frame& frame, std::uintptr_t from) {
  if (lane.log != nullptr) {
    lane.log->emplace_back(0, block_.sites.find_back_jump(frame.call, frame.last_pc, from));
  }
  const std::uint64_t budget = block_.launch->loop_budget;
  // Of the loops that still go round so late, the outermost is the one that does not end.
  LoopSighting& loop = lane.outermost_loop;
  if (++loop_iterations_ > budget / 2 &&
      std::pair(frame.base, from) > std::pair(loop.frame, loop.jump_from)) {
    loop = {frame.call, from, frame.base};
  }
  if (loop_iterations_ > budget) {
    block_.abandon(lane, endless_loop(block_, lane), cudaErrorLaunchTimeout);
  }
  if (++lane.jumps_this_slice == slice_iterations) {
    lane.jumps_this_slice = 0;
    lane.fiber.suspend();
  }
}

BarrierVotes Multiprocessor::wait_at_barrier(Lane& lane, Caller from, bool vote) {
  lane.waiting_at = lane.calls.site_of(from, block_.sites);
  lane.jumps_this_slice = 0;
  warp_of(lane).at_barrier |= lane_bit(lane.rank % warp_lanes);
  ++votes_.present;
  if (vote) ++votes_.in_favour;
  lane.fiber.suspend();
  return last_votes_;
}

/// Called when no lane can run. Returns whether any can now.
bool Multiprocessor::release_barrier() {
  for (std::size_t index = 0; index < warps_.size(); ++index) {
    const Warp& warp = warps_[index];
    if (warp.at_meeting == 0) continue;
    const auto first = static_cast<int>(index * warp_lanes);
    const Lane& waiting = block_.lanes[first + std::countr_zero(warp.at_meeting)];
    block_.launch->add(warp_deadlock(block_, waiting));
    block_.launch->stop(cudaErrorLaunchFailure);
    return false;
  }
  if (votes_.present == 0) return false;

  check_barrier(block_);
  block_.races.block_barrier();
  last_votes_ = std::exchange(votes_, {});
  for (Warp& warp : warps_) warp.at_barrier = 0;
  for (Lane& lane : block_.lanes) lane.last_shared_access = root_site;
  return true;
}

void Multiprocessor::meet(Lane& lane, Caller from, const Meeting& meeting) {
  const LaneMask own_bit = lane_bit(lane.rank % warp_lanes);
  lane.waiting_at = lane.calls.site_of(from, block_.sites);
  lane.meeting = meeting;
  if (meeting.mask != 0 && (meeting.mask & own_bit) == 0) {
    block_.abandon(lane, lane_outside_mask(block_, lane), cudaErrorLaunchFailure);
  }
  warp_of(lane).at_meeting |= own_bit;
  lane.fiber.suspend();
}

/// Finishes each meeting whose lanes have all arrived or exited. Returns whether there was one.
bool Multiprocessor::finish_meetings(int index) {
  Warp& warp = warps_[index];
  const Lane* const lanes = &block_.lanes[static_cast<std::size_t>(index) * warp_lanes];
  const LaneMask waiting = warp.at_meeting;
  for (LaneMask unseen = waiting; unseen != 0;) {
    const Lane& first = lanes[std::countr_zero(unseen)];
    const Meeting& meeting = first.meeting;
    LaneMask present = 0;
    LaneParts parts{};
    for (const int position : LanesOf{unseen}) {
      const Lane& lane = lanes[position];
      if (lane.meeting.mask != meeting.mask || lane.meeting.finish != meeting.finish) continue;
      if (meeting.mask == 0 && lane.waiting_at != first.waiting_at) continue;
      present |= lane_bit(position);
      parts[position] = lane.meeting.part;
    }
    unseen &= ~present;
    if ((meeting.mask & warp.alive & ~present) != 0) continue;
    meeting.finish(parts, present);
    if (meeting.mask != 0 && block_.traced) block_.races.warp_barrier(index, meeting.mask);
    warp.at_meeting &= ~present;
  }
  return warp.at_meeting != waiting;
}

}  // namespace warpbook::emulator
