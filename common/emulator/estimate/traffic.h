/// @file
/// The cache model: which of a launch's requests get past L1, and which past L2. Both start empty.
#pragma once

#include "common/cuda/card_constants.h"
#include "common/emulator/estimate/trace.h"

namespace warpbook::emulator {

/// How a launch's blocks are dealt out on one card.
struct Placement {
  std::uint64_t blocks;
  int resident;     ///< On one multiprocessor at a time.
  int each;         ///< The most that one multiprocessor runs, in all.
  double l1_bytes;  ///< What their shared memory leaves over.
  int registers;    ///< Of each thread.
};

/// What one operation's requests cost, over the whole launch.
struct DramTraffic {
  double bytes = 0;
  double cost = 0;  ///< The bytes of a copy that would take as long.
  double loaded_bytes = 0;
};

/// By the operation's place.
std::vector<DramTraffic> dram_traffic(Trace& trace, std::size_t ops, const CardConstants& card,
                                      const Placement& placement);

/// What one request sends on to L2.
struct L2Traffic {
  float bytes = 0;
  float clocks = 0;  ///< Of one multiprocessor's share of L2.
};

/// For each warp, an entry for each of its requests.
using L2Requests = std::map<const WarpTrace*, std::vector<L2Traffic>>;

L2Requests l2_traffic(const Trace& trace, const std::vector<OpCost>& costs,
                      const CardConstants& card, const Placement& placement);

}  // namespace warpbook::emulator
