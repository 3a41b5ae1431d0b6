/// @file
/// How the compiler's output shows that a file needs CUDA that the emulator lacks.
#pragma once

#include <string_view>

namespace warpbook::emulator {

/// Starts each such error. The feature's name follows.
inline constexpr std::string_view unsupported_marker = "the emulator does not support";

}  // namespace warpbook::emulator
