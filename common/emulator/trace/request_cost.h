/// @file
/// What one warp's memory instruction costs. These rules reproduce an H100's counters.
#pragma once

#include <array>
#include <cstdint>

#include "common/emulator/report/report.h"
#include "common/emulator/trace/lane_mask.h"

namespace warpbook::emulator {

using LaneAddresses = std::array<std::uintptr_t, warp_lanes>;

/// The counts for one request, in which each of `lanes` moves `width` aligned bytes.
Counts cost_of_request(Traffic traffic, int width, LaneMask lanes, const LaneAddresses& addresses);

}  // namespace warpbook::emulator
