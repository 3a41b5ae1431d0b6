/// @file
/// The observer that takes a Trace.
#pragma once

#include "common/emulator/checks/checks.h"
#include "common/emulator/estimate/trace.h"

namespace warpbook::emulator {

/// `effort` is 1 for a full sample, and less for a smaller one.
NewObserver tracer(Grid& grid, const std::vector<OpCost>& costs, double effort, Trace& trace);

}  // namespace warpbook::emulator
