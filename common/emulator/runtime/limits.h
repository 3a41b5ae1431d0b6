/// @file
/// The emulated device's limits: those of compute capability 8.0.
#pragma once

#include <cstddef>

#include "common/emulator/report/report.h"

namespace warpbook::emulator {

inline constexpr Extent max_block{1024, 1024, 64};
inline constexpr Extent max_grid{2147483647, 65535, 65535};
inline constexpr std::size_t default_shared_limit = std::size_t{48} << 10;
inline constexpr std::size_t opt_in_shared_limit = std::size_t{163} << 10;

}  // namespace warpbook::emulator
