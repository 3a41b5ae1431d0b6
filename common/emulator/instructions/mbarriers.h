/// @file
/// An mbarrier, as the instructions that report to one see it.
#pragma once

#include "common/emulator/instructions/memory.h"

namespace warpbook::emulator {

/// It is kept in the barrier's own eight bytes. A phase ends when no arrivals and no bytes are due.
struct MbarrierState {
  static constexpr int most = (1 << 20) - 1;  ///< Of either.

  std::uint64_t arrivals : 20;  ///< That each phase needs.
  std::uint64_t arrivals_due : 20;
  std::int64_t bytes_due : 21;  ///< Negative while bytes have landed that are yet to be announced.
  std::uint64_t parity : 1;
  std::uint64_t mark : 2;  ///< 1, once it has been set up.
};

class Mbarrier {
 public:
  /// Nothing, after a fault, if no barrier has been set up at that address.
  static std::optional<Mbarrier> at(Warp& warp, const Op& op, int lane, Address address);

  [[nodiscard]] BarrierId id() const { return place_; }
  [[nodiscard]] MbarrierState state() const;

  /// Takes these from what is due, and ends the phase if nothing is left.
  void count_down(std::int64_t arrivals, std::int64_t bytes);

 private:
  Mbarrier(Warp& warp, const Op& op, int lane, std::byte* place)
      : warp_(warp), op_(op), lane_(lane), place_(place) {}

  Warp& warp_;
  const Op& op_;
  int lane_;
  std::byte* place_;
};

}  // namespace warpbook::emulator
