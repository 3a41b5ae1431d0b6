/// @file
/// How long a block would take with a multiprocessor to itself: the longest chain of instructions
/// that wait for each other.
#pragma once

#include "common/emulator/estimate/traffic.h"

namespace warpbook::emulator {

/// A multiprocessor's. Each has its own warps, and a quarter of every pipe.
inline constexpr double schedulers = 4;

/// How many results a multiprocessor gets from a pipe in a clock.
double rate_of(Arithmetic pipe, const CardConstants& card);

struct Lifetimes {
  double mean = 0;             ///< In clocks.
  double clocks_per_step = 0;  ///< Of the warp that has the most steps.
  std::vector<double> waits;   ///< By the operation's place: how long others waited for it.
};

/// `dram_shares` gives, for each operation, the share of its misses in L1 that miss in L2 too.
Lifetimes lifetimes_of(const Trace& trace, const Code& code, const std::vector<OpCost>& costs,
                       const L2Requests& sent, const std::vector<double>& dram_shares,
                       const CardConstants& card, int registers);

}  // namespace warpbook::emulator
