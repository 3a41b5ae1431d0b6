/// @file
/// The checks. Each is an Observer in a file of its own.
#pragma once

#include "common/emulator/machine/grid.h"

namespace warpbook::emulator {

using NewObserver = std::unique_ptr<Observer>;

// These suit any code.
NewObserver bounds_check(Grid& grid);
NewObserver alignment_check(Grid& grid);
NewObserver control_check(Grid& grid);

/// All three. They hear when the machine cannot go on.
Grid::Observers basic_checks(Grid& grid);

// These need unoptimised code. An optimiser may drop, add and move accesses, and merge barriers.
NewObserver input_check(Grid& grid);
NewObserver barrier_check(Grid& grid);
NewObserver async_copy_check(Grid& grid);
NewObserver async_proxy_check(Grid& grid);
NewObserver accumulator_check(Grid& grid);
NewObserver cluster_check(Grid& grid);
NewObserver race_check(Grid& grid);
NewObserver unwritten_check(Grid& grid);

/// Notes what optimised code writes to global memory, for the sake of `unwritten_check`.
NewObserver write_marker(Grid& grid);

}  // namespace warpbook::emulator
