/// @file
/// What the emulator keeps in a CUtensorMap, whose layout NVIDIA does not publish.
#pragma once

#include <array>
#include <cstdint>

namespace warpbook::emulator::protocol {

/// The first axis is the one along which elements are neighbours.
struct TensorMap {
  static constexpr std::uint32_t encoded = 0x7E45'0A9B;
  static constexpr std::uint32_t most_axes = 5;
  static constexpr std::uint32_t longest_box = 256;

  std::uint32_t mark;
  std::uint32_t axes;
  std::uint32_t element_bytes;
  std::uint32_t swizzle_bytes;  ///< 32, 64 or 128. 16 is no swizzle.
  std::uint64_t start;
  std::array<std::uint64_t, most_axes> strides;  ///< In bytes.
  std::array<std::uint32_t, most_axes> extents;
  std::array<std::uint32_t, most_axes> box;
};

}  // namespace warpbook::emulator::protocol
