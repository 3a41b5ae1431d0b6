/// @file
/// What a warp's instruction asks of a multiprocessor. PTX is not machine code: ptxas folds some of
/// its instructions away, and makes whole sequences of others.
#pragma once

#include "common/emulator/machine/code.h"

namespace warpbook::emulator {

struct OpCost {
  float slots = 0;  ///< Machine instructions.
  /// How many of those go through each pipe, by Arithmetic. For tensor cores, a lane's operations.
  std::array<float, arithmetic_names.size()> pipes{};
  float l1_passes = 0;  ///< Other than those of an access, which depend on its addresses.

  bool is_barrier = false;
  bool commits_copies = false;
  bool waits_for_copies = false;
  bool skips_l1 = false;
  bool is_polled = false;     ///< See Code::is_polled.
  bool is_read_only = false;  ///< A load that may be moved above a store.
  /// One of four loads from neighbouring words. In shared memory, ptxas makes those one load if
  /// they are aligned.
  bool has_neighbours = false;
  /// An atomic whose lanes are known to want one integer. ptxas makes them a single update.
  bool is_merged = false;
  bool adds_one = false;  ///< Shared memory has an instruction that counts the lanes on each word.
  /// The place of a branch that ptxas replaces with a predicate, so that every warp which comes to
  /// it issues this too.
  std::optional<std::uint32_t> predicated_by{};

  [[nodiscard]] float in(Arithmetic pipe) const { return pipes.at(static_cast<std::size_t>(pipe)); }
};

/// By the operation's place.
std::vector<OpCost> costs_of(const Code& code);

}  // namespace warpbook::emulator
