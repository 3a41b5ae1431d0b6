/// @file
/// The model of `docs/estimates.md`: from a trace and a card's constants to a time.
#pragma once

#include "common/cuda/card_constants.h"
#include "common/emulator/estimate/registers.h"
#include "common/emulator/estimate/trace.h"
#include "common/emulator/machine/grid.h"

namespace warpbook::emulator {

/// It puts the trace's visits in that card's order.
Estimate estimate_of(const Grid& grid, Trace& trace, const std::vector<OpCost>& costs,
                     const CardConstants& card, Registers registers);

}  // namespace warpbook::emulator
