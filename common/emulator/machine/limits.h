/// @file
/// The emulated device's limits: those of compute capability 8.0, or 9.0 for a kernel that needs
/// it.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "common/emulator/emulator.h"

namespace warpbook::emulator {

inline constexpr int devices = 2;
/// Blocks that wait for each other get the room of a large GPU, or they would deadlock here alone.
inline constexpr int roomy_multiprocessors = 132;
inline constexpr std::uint64_t device_bytes = std::uint64_t{4} << 30;
inline constexpr std::array<unsigned, 3> max_block{1024, 1024, 64};
inline constexpr std::array<unsigned, 3> max_grid{2147483647, 65535, 65535};
inline constexpr unsigned max_block_threads = 1024;
inline constexpr unsigned max_resident_threads = 2048;
inline constexpr unsigned max_resident_blocks = 32;
inline constexpr std::uint64_t default_shared_limit = 48 << 10;
inline constexpr std::uint64_t opt_in_shared_limit = 163 << 10;
inline constexpr std::uint64_t hopper_shared_limit = 227 << 10;
inline constexpr unsigned portable_cluster_blocks = 8;
inline constexpr unsigned max_cluster_blocks = 16;
inline constexpr std::uint64_t reserved_shared_bytes = 1 << 10;  ///< Of each block's.
inline constexpr std::uint64_t max_local_bytes = 512 << 10;

/// A few, which keeps grids small, unless a program should size its grids for a real card.
inline int multiprocessors() {
  const char* const given = std::getenv(multiprocessors_variable);
  return given == nullptr
             ? 8
             : static_cast<int>(std::clamp(std::strtol(given, nullptr, 10), 1L, 1024L));
}

/// On one multiprocessor. Only ptxas knows a kernel's registers, so they set no limit here.
constexpr unsigned resident_blocks(unsigned threads, std::uint64_t shared_bytes) {
  const std::uint64_t room =
      shared_bytes > opt_in_shared_limit ? hopper_shared_limit : opt_in_shared_limit;
  const auto by_shared = static_cast<unsigned>((room + reserved_shared_bytes) /
                                               (shared_bytes + reserved_shared_bytes));
  return std::min(
      {max_resident_threads / ((threads + 31) / 32 * 32), by_shared, max_resident_blocks});
}

}  // namespace warpbook::emulator
