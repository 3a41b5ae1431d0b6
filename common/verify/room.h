/// @file
/// Whether a size can be run at all, known before any time goes into it.
#pragma once

#include <optional>
#include <string>

#include "common/cuda/device.h"
#include "common/verify/problem.h"

namespace warpbook {

/// What this shape needs and the device, the host or the emulator lacks, if anything.
std::optional<std::string> shortage_of_room(const Problem& problem, const Shape& shape);

/// The same, however long the emulator would take.
std::optional<std::string> shortage_of_memory(const Problem& problem, const Shape& shape);

/// "would take 4 s", if the card's published FP64 rate puts one launch at over a second. A system
/// may stop a kernel after two. Nothing for a problem in another format.
std::optional<std::string> too_slow_in_fp64(const Problem& problem, const Shape& shape,
                                            const DeviceFacts& card);

/// Whether the emulator needs no more than a few seconds.
bool is_quick_to_emulate(const Problem& problem, const Shape& shape);

}  // namespace warpbook
