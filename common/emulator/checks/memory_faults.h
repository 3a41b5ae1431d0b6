/// @file
/// What to say about a wrong memory access.
#pragma once

#include <string_view>

#include "common/emulator/checks/access.h"
#include "common/emulator/checks/scene.h"

namespace warpbook::emulator {

Finding out_of_bounds(const Scene& scene, const Array& array, const Access& access);

/// One subscript is outside its own extent. `array` is null for a local array.
Finding bad_subscript(const Scene& scene, const Array* array, std::string_view type,
                      std::int64_t index);

Finding misaligned(const Scene& scene, const Array& array, std::uintptr_t address,
                   std::size_t alignment);

Finding store_to_read_only(const Scene& scene, const Array& array, const Access& access);

Finding unwritten_load(const Scene& scene, const Array& array, const Access& access);

/// An access that is nowhere near an array.
Finding stray_access(const Scene& scene, const Access& access);

Finding host_pointer_argument(const RunningLaunch& launch, const PointerParameter& parameter);

Finding race(const Block& block, const Array& array, std::uintptr_t address, const Race& found);

Finding device_pointer_on_host(const Array& array, std::uintptr_t address, Backtrace where);

}  // namespace warpbook::emulator
