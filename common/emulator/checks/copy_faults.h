/// @file
/// What to say about a wrong asynchronous copy.
#pragma once

#include <optional>

#include "common/emulator/checks/access.h"
#include "common/emulator/checks/scene.h"

namespace warpbook::emulator {

/// Why the hardware could not make this copy, if it could not.
std::optional<Finding> impossible_copy(const Scene& scene, const Access& source,
                                       const Access& target);

/// A read of a cell that a copy is still on its way to.
Finding read_before_wait(const Scene& scene, const Array& array, const Access& access);

}  // namespace warpbook::emulator
