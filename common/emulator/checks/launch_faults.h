/// @file
/// Launches that a GPU would refuse.
#pragma once

#include <optional>

#include "common/emulator/runtime/running_launch.h"

namespace warpbook::emulator {

/// The first limit that the configuration breaks.
std::optional<Finding> broken_limit(const RunningLaunch& launch);

Finding too_much_shared(const RunningLaunch& launch, std::size_t bytes);

Finding beyond_launch_bounds(const RunningLaunch& launch, unsigned max_threads);

}  // namespace warpbook::emulator
