/// @file
/// How TMA and wgmma reach memory: in pieces of 16 bytes, for the one thread that asked.
#pragma once

#include <span>

#include "common/emulator/instructions/memory.h"

namespace warpbook::emulator {

inline constexpr int chunk_bytes = 16;

/// Some bytes of the device's memory, and where the emulator holds them on their way.
struct Piece {
  Address address;
  std::byte* held;
};

/// Loads or stores pieces of `width` bytes each, and tells the observers.
void move_pieces(Warp& warp, const Op& op, const AsyncWork& work, Access::Kind kind, int width,
                 std::span<const Piece> pieces);

/// Within each row of 128 bytes, a chunk's number is XORed with the last bits of the row's.
constexpr Address swizzled(Address address, std::uint32_t swizzle_bytes) {
  return address ^ (address / 128 % (swizzle_bytes / chunk_bytes)) * chunk_bytes;
}

/// The same place in the shared memory of another block of the cluster.
constexpr Address address_in_block(Address address, std::uint32_t rank) {
  return shared_address(first_cluster_slot + rank) + address % shared_window_bytes;
}

/// The operations that commit a group, and that wait for all but the latest few.
void emit_commit(Builder& builder, Queue queue);
void emit_group_wait(Builder& builder, Queue queue, std::uint64_t groups_left);

}  // namespace warpbook::emulator
