/// @file
/// One CUDA thread, and the block that it belongs to.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <unordered_set>
#include <utility>

#include "common/emulator/memory/shared_memory.h"
#include "common/emulator/runtime/fiber.h"
#include "common/emulator/runtime/running_launch.h"
#include "common/emulator/trace/call_stack.h"
#include "common/emulator/trace/races.h"
#include "common/emulator/trace/warp_log.h"

namespace warpbook::emulator {

class Multiprocessor;

/// Each lane's own part in a warp function. Lanes that are absent have null.
using LaneParts = std::array<void*, warp_lanes>;

/// A function that lanes call together. `finish` runs once all of `mask` have arrived.
struct Meeting {
  LaneMask mask = 0;  ///< 0 stands for whichever lanes come to the same call.
  void* part = nullptr;
  void (*finish)(const LaneParts& parts, LaneMask present) = nullptr;
};

/// A loop that has gone round, for the report on a block that does not finish.
struct LoopSighting {
  SiteId call = root_site;
  std::uintptr_t jump_from = 0;
  std::uintptr_t frame = 0;
};

/// An asynchronous copy that its lane has not waited for yet.
struct PendingCopy {
  AddressRange to;
  std::array<std::byte, 16> value;
  int group;  ///< How many groups its lane had committed before it.
  SiteId site;
};

/// What starts afresh with each block.
struct LaneProgress {
  int jumps_this_slice = 0;
  SiteId waiting_at = root_site;
  SiteId returned_at = root_site;         ///< An explicit `return` in the kernel.
  SiteId last_shared_access = root_site;  ///< Since the last barrier, in a traced block.
  bool finished = false;
  bool is_busy = false;  ///< It has touched global memory, in a launch that is mapped.
  bool read_unwritten_integer = false;
  LoopSighting outermost_loop;
  std::vector<PendingCopy> copies;  ///< Oldest first.
  int copy_groups = 0;
};

struct Lane : LaneProgress {
  Multiprocessor* multiprocessor = nullptr;
  int rank = 0;  ///< In its block.
  uint3 index{};
  Fiber fiber;
  CallStack calls;
  LaneLog* log = nullptr;  ///< Null unless its block is traced.
  Meeting meeting;
};

/// What the scheduler and the checks both know of the running block.
struct Block {
  RunningLaunch* launch = nullptr;
  uint3 index{};
  std::uint64_t serial = 0;  ///< Differs for every block that this OS thread runs.
  bool traced = false;
  std::vector<Lane> lanes;
  Sites sites;
  SharedMemory shared;
  RaceDetector races;
  std::unordered_set<std::uint64_t> reported;

  /// Whether this is the launch's first trouble at these sites. Keeps repeats cheap.
  bool is_news(SiteId site, SiteId other = root_site) {
    return reported.insert(std::uint64_t{site} << 32 | other).second;
  }

  /// Reports a fault that a GPU would not survive either, and ends the launch there.
  [[noreturn]] void abandon(Lane& lane, Finding finding, cudaError_t error) const {
    launch->add(std::move(finding));
    launch->stop(error);
    lane.fiber.suspend();
    __builtin_unreachable();
  }
};

/// The lane whose fiber this OS thread is on.
inline thread_local Lane* running_lane = nullptr;

/// The same, but only while it runs the kernel's own code. The runtime may come to call a traced
/// copy of some inline function, and must not trace itself.
inline thread_local Lane* observed_lane = nullptr;

/// Marks a stretch of the runtime that a lane has called into.
class InRuntime {
 public:
  InRuntime() : lane_(std::exchange(observed_lane, nullptr)) {}
  ~InRuntime() { observed_lane = lane_; }
  InRuntime(const InRuntime&) = delete;
  InRuntime& operator=(const InRuntime&) = delete;

  /// Throws if host code has called a function that only kernels may.
  [[nodiscard]] Lane& lane() const {
    if (lane_ == nullptr) {
      throw Error("host code called a kernel without <<<...>>>, or a function meant for kernels.");
    }
    return *lane_;
  }

 private:
  Lane* lane_;
};

}  // namespace warpbook::emulator
