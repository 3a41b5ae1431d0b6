/// @file
/// Runs blocks, one at a time, by switching between their threads.
#pragma once

#include <memory>
#include <vector>

#include "common/emulator/checks/inspector.h"
#include "common/emulator/runtime/lane.h"

namespace warpbook::emulator {

/// Each OS thread has one.
class Multiprocessor {
 public:
  static Multiprocessor& of_this_thread();

  Multiprocessor();

  void begin_launch(RunningLaunch& launch);
  /// A traced block is also counted and checked for races.
  void run_block(std::uint64_t turn, bool traced);
  std::vector<SiteTally> end_launch();

  Block& block() { return block_; }
  Inspector& inspector() { return inspector_; }

  /// Grows while the block makes any progress at all. The watchdog reads it.
  [[nodiscard]] std::uint64_t switches() const { return switches_; }

  // The rest is called by the running lane.

  void enter_basic_block(Lane& lane, Caller from) {
    CallStack::Frame& frame = lane.calls.frame_of(from, block_.sites);
    const std::uintptr_t previous = std::exchange(frame.last_pc, from.pc);
    // A forward jump needs no entry in the log: the lane's next entry shows where it went.
    if (from.pc <= previous) jump_back(lane, frame, previous);
  }

  BarrierVotes wait_at_barrier(Lane& lane, Caller from, bool vote);
  void meet(Lane& lane, Caller from, const Meeting& meeting);

 private:
  struct Warp {
    LaneMask alive = 0;
    LaneMask at_barrier = 0;
    LaneMask at_meeting = 0;
    std::unique_ptr<WarpLog> log;
    int rounds_held = 0;

    [[nodiscard]] LaneMask ready() const { return alive & ~at_barrier & ~at_meeting; }
  };

  static void lane_main();

  Warp& warp_of(const Lane& lane) { return warps_[lane.rank / warp_lanes]; }
  void jump_back(Lane& lane, const CallStack::Frame& frame, std::uintptr_t from);
  void resume(Lane& lane);
  void run_warp(int index);
  bool run_round(int index);
  bool finish_meetings(int index);
  void replay(int index);
  bool release_barrier();

  Block block_;
  Inspector inspector_{block_};
  StackPool stacks_;
  std::vector<Warp> warps_;
  std::vector<std::unique_ptr<WarpLog>> spare_logs_;
  Tally tally_;
  BarrierVotes votes_{};
  BarrierVotes last_votes_{};
  std::uint64_t loop_iterations_ = 0;
  volatile std::uint64_t switches_ = 0;
  Pages signal_stack_;
};

}  // namespace warpbook::emulator
