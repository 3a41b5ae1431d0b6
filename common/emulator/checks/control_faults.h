/// @file
/// Threads that do not meet as they should, or do not finish.
#pragma once

#include "common/emulator/checks/scene.h"

namespace warpbook::emulator {

/// Runs when every thread has either exited or reached a barrier. Reports one that only some
/// threads take. Merely having exited is fine: such a thread holds up no barrier.
void check_barrier(Block& block);

/// `waiting` is at a warp function that some lane of its mask can never reach.
Finding warp_deadlock(const Block& block, const Lane& waiting);

Finding lane_outside_mask(const Block& block, const Lane& lane);

Finding shuffle_from_absent_lane(const Scene& scene, int source);

/// The block has used up its budget of loop iterations.
Finding endless_loop(const Block& block, const Lane& lane);

/// The watchdog found a lane at `where`, making no progress.
Finding stuck_thread(const Block& block, const Lane& lane, Backtrace where);

/// The CPU raised `signal` at `where`, in a kernel.
Finding crashed_thread(const Block& block, const Lane& lane, int signal, Backtrace where);

}  // namespace warpbook::emulator
