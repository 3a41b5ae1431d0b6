/// @file
/// The device's addresses. Arrays lie so far apart that an address still names its array when an
/// index has strayed, even by wrapping around.
#pragma once

#include <cstdint>

namespace warpbook::emulator {

using Address = std::uint64_t;

enum class Space : std::uint8_t {
  device,
  managed,
  pinned,
  variable,
  constant,
  parameters,
  static_shared,
  dynamic_shared,
  local,
};

struct Region {
  Address start;
  std::uint64_t bytes;

  [[nodiscard]] constexpr bool contains(Address address) const { return address - start < bytes; }
};

/// Linux puts nothing here, so host code that follows a device pointer crashes, as it should.
inline constexpr Region device_region{0x1000'0000'0000, 0x4000'0000'0000};
inline constexpr Region constant_region{0x0F00'0000'0000, 0x0100'0000'0000};
/// Managed and pinned memory. The program maps it here, and so shares it with the device.
inline constexpr Region host_region{0x5000'0000'0000, 0x0100'0000'0000};

/// The rest are no host's addresses.
inline constexpr Region function_region{0x7C00'0000'0000'0000, 1 << 24};
inline constexpr Region parameter_region{0x7D00'0000'0000'0000, std::uint64_t{1} << 37};
inline constexpr Region shared_region{0x7E00'0000'0000'0000, std::uint64_t{1} << 37};
inline constexpr Region local_region{0x8000'0000'0000'0000, 0x8000'0000'0000'0000};

/// Each of those leaves this much room before its arrays.
inline constexpr Address margin = std::uint64_t{1} << 35;

/// Shared addresses have 32 bits, of which the first 8 pick the array.
inline constexpr int shared_slot_bits = 24;
/// The last slot stays empty, for addresses that were never in shared memory.
inline constexpr std::size_t no_shared_slot = 255;

/// The slots before it are windows on the blocks of a cluster, by their ranks.
inline constexpr std::size_t first_cluster_slot = no_shared_slot - 16;
/// In a kernel for Hopper, the last 18 bits of an address tell its array too. They are all that
/// such a window, or a matrix descriptor, keeps.
inline constexpr std::uint32_t shared_window_bytes = 1 << 18;

constexpr Address shared_address(std::size_t slot) {
  return shared_region.start + margin + (slot << shared_slot_bits) + (1 << (shared_slot_bits - 2));
}

/// A local address holds the depth of its call, and its array's number.
inline constexpr int local_number_shift = 37;
inline constexpr int local_depth_shift = 53;
inline constexpr std::size_t local_numbers = 1 << (local_depth_shift - local_number_shift);
inline constexpr std::size_t call_depths = 1 << (63 - local_depth_shift);

constexpr Address local_address(std::size_t number) {
  return local_region.start + margin + (number << local_number_shift);
}

}  // namespace warpbook::emulator
