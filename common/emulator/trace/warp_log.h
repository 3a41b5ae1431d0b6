/// @file
/// Lanes run one after another, and log what they do. Replaying the logs side by side shows which
/// accesses a real warp would have made together.
#pragma once

#include <array>
#include <vector>

#include "common/emulator/trace/sites.h"
#include "common/emulator/trace/tally.h"

namespace warpbook::emulator {

struct LogEntry {
  // With a constructor it is built in place. Building it first and copying it stalls the CPU.
  LogEntry(std::uintptr_t accessed, SiteId at) : address(accessed), site(at) {}

  std::uintptr_t address;  ///< Of an access.
  SiteId site;
};

using LaneLog = std::vector<LogEntry>;

class WarpLog {
 public:
  LaneLog& operator[](int lane) { return lanes_[lane]; }

  [[nodiscard]] bool empty() const;

  /// Turns entries into requests, and drops them. Stops when a lane in `unfinished` runs out of
  /// entries, because its next one might have to come first.
  void replay(const Sites& sites, LaneMask unfinished, Tally& tally);

 private:
  std::array<LaneLog, warp_lanes> lanes_;
};

}  // namespace warpbook::emulator
