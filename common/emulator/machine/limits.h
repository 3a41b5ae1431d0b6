/// @file
/// The emulated device's limits: those of compute capability 8.0, or 9.0 for a kernel that needs
/// it, unless the environment names another.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "common/cuda/architectures.h"
#include "common/emulator/emulator.h"

namespace warpbook::emulator {

inline constexpr int devices = 2;
/// Blocks that wait for each other get the room of a large GPU, or they would deadlock here alone.
inline constexpr int roomy_multiprocessors = 132;
inline constexpr std::uint64_t device_bytes = std::uint64_t{4} << 30;
inline constexpr std::array<unsigned, 3> max_block{1024, 1024, 64};
inline constexpr std::array<unsigned, 3> max_grid{2147483647, 65535, 65535};
inline constexpr unsigned max_block_threads = 1024;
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

/// Null unless the environment names one.
inline const Architecture* chosen_architecture() {
  const char* const given = std::getenv(capability_variable);
  return given == nullptr ? nullptr
                          : published_for(static_cast<int>(std::strtol(given, nullptr, 10)));
}

/// What one multiprocessor holds.
struct Capacity {
  int capability = 80;
  unsigned threads = 2048;
  unsigned blocks = 32;
  std::uint64_t block_shared_bytes = opt_in_shared_limit;
  std::uint64_t reserved_bytes = reserved_shared_bytes;
};

inline Capacity capacity(bool is_for_hopper = false) {
  const Architecture* const chosen = chosen_architecture();
  if (chosen == nullptr)
    return {.block_shared_bytes = is_for_hopper ? hopper_shared_limit : opt_in_shared_limit};
  const std::uint64_t reserved = chosen->capability >= 80 ? reserved_shared_bytes : 0;
  return {chosen->capability, 32U * chosen->warps.value(), 1U * chosen->blocks.value(),
          std::uint64_t{1024} * chosen->shared_kib.value() - reserved, reserved};
}

/// On one multiprocessor. Only ptxas knows a kernel's registers, so they set no limit here.
inline unsigned resident_blocks(unsigned threads, std::uint64_t shared_bytes) {
  const Capacity room = capacity(shared_bytes > opt_in_shared_limit);
  const auto by_shared =
      static_cast<unsigned>((room.block_shared_bytes + room.reserved_bytes) /
                            std::max<std::uint64_t>(shared_bytes + room.reserved_bytes, 1));
  return std::min({room.threads / ((threads + 31) / 32 * 32), by_shared, room.blocks});
}

}  // namespace warpbook::emulator
