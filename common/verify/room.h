/// @file
/// Whether a size can be run at all, known before any time goes into it.
#pragma once

#include <optional>
#include <string>

#include "common/verify/problem.h"

namespace warpbook {

/// What this shape needs and the device, the host or the emulator lacks, if anything.
std::optional<std::string> shortage_of_room(const Problem& problem, const Shape& shape);

/// The same, however long the emulator would take.
std::optional<std::string> shortage_of_memory(const Problem& problem, const Shape& shape);

/// Whether the emulator needs no more than a few seconds.
bool is_quick_to_emulate(const Problem& problem, const Shape& shape);

}  // namespace warpbook
