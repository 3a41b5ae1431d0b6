/// @file
/// What the handle of a texture or surface object points to. The runtime writes it to device
/// memory, where the program can change it, so the device trusts none of it.
#pragma once

#include <texture_types.h>

#include <algorithm>
#include <array>

#include "common/emulator/machine/addresses.h"

namespace warpbook::emulator {

/// How texels are indexed.
enum class Geometry : std::uint32_t { linear, one_d, two_d, three_d, layered_1d, layered_2d };

struct TexelFormat {
  std::uint32_t kind;  ///< A cudaChannelFormatKind.
  std::uint32_t channels;
  std::uint32_t channel_bytes;

  [[nodiscard]] std::uint32_t bytes() const { return channels * channel_bytes; }
  [[nodiscard]] bool is_float() const { return kind == cudaChannelFormatKindFloat; }
  [[nodiscard]] bool is_signed() const { return kind == cudaChannelFormatKindSigned; }

  [[nodiscard]] bool is_valid() const {
    const auto is_1_2_or_4 = [](std::uint32_t count) {
      return count == 1 || count == 2 || count == 4;
    };
    return kind <= cudaChannelFormatKindFloat && is_1_2_or_4(channels) &&
           is_1_2_or_4(channel_bytes) && !(is_float() && channel_bytes == 1);
  }
};

/// Texels in device memory: rows `pitch` bytes apart, and one slice or layer after another.
struct TexelLayout {
  static constexpr std::uint32_t longest_side = 1 << 17;

  Address start;
  std::uint64_t pitch;
  std::array<std::uint32_t, 3> size;  ///< In texels. Layers are always the last.
  Geometry geometry;
  TexelFormat format;

  [[nodiscard]] std::uint64_t row_bytes() const { return std::uint64_t{size[0]} * format.bytes(); }
  [[nodiscard]] Address row_start(std::uint64_t y, std::uint64_t z) const {
    return start + (z * size[1] + y) * pitch;
  }

  [[nodiscard]] bool is_valid() const {
    const auto fits = [](std::uint32_t side) { return side >= 1 && side <= longest_side; };
    return format.is_valid() && geometry <= Geometry::layered_2d &&
           (geometry == Geometry::linear || std::all_of(size.begin(), size.end(), fits));
  }
};

/// A texel's bytes as they lie in memory, or the four results of a fetch.
using Texel = std::array<std::uint32_t, 4>;

struct TextureObject {
  /// Unlikely numbers, which tell a handle from any other pointer.
  enum class Kind : std::uint32_t { none = 0, texture = 0x7E87'0B1E, surface = 0x5FAC'0B1E };

  Kind kind;
  TexelLayout layout;

  // Only a texture has the rest.
  std::array<std::uint32_t, 3> address_modes{};  ///< Each is a cudaTextureAddressMode.
  std::uint32_t filters = 0;
  std::uint32_t has_normalised_coordinates = 0;
  std::uint32_t normalises_values = 0;
  Texel border{};
};

}  // namespace warpbook::emulator
