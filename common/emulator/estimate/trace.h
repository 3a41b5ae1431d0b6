/// @file
/// What a launch did, in two small samples: all that some blocks did, and all that was done to some
/// lines of memory. Nothing here depends on the card.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <vector>

#include "common/emulator/estimate/op_costs.h"

namespace warpbook::emulator {

inline constexpr int line_bytes = 128;  ///< Caches find room for this much at a time.

/// The part of one line that a request touches.
struct LineUse {
  std::uint64_t line;
  std::uint32_t words;  ///< A bit for each.
};

/// Marks all the words of each sector that has any.
constexpr std::uint32_t whole_sectors(std::uint32_t words) {
  std::uint32_t whole = 0;
  for (std::uint32_t sector = 0xFF; sector != 0; sector <<= 8)
    whole |= (words & sector) != 0 ? sector : 0;
  return whole;
}

constexpr int bytes_in_sectors(std::uint32_t words) {
  return std::popcount(whole_sectors(words)) * word_bytes;
}

enum class Deed : std::uint8_t { load, store, atomic };

struct TracedRequest {
  enum class Memory : std::uint8_t { global, local, shared, constant };

  std::uint32_t step;  ///< Among its warp's.
  Deed deed;
  Memory memory;
  std::uint8_t lines;  ///< How many of its warp's are its own.
  float passes;        ///< Through L1, or through shared memory, which is the same hardware.
  float slots;         ///< Machine instructions, over those of its operation's cost.
  std::uint8_t extra_turns = 0;  ///< Of a global atomic whose lanes meet at one element.
  bool is_real = false;
};

/// A very long one is cut short, and its start stands for the whole.
struct WarpTrace {
  std::vector<std::uint32_t> places;  ///< Of the operation at each step.
  std::vector<TracedRequest> requests;
  std::vector<LineUse> lines;
  std::uint64_t all_steps = 0;
};

using BlockTrace = std::vector<WarpTrace>;

/// One request's use of a line that is in the sample.
struct Visit {
  LineUse use;
  std::uint64_t block;
  std::uint32_t turn;  ///< How many global requests its warp had made before.
  std::uint32_t place;
  Deed deed;
};

struct Trace {
  std::map<std::uint64_t, BlockTrace> followed;  ///< By the block's rank.
  std::set<std::uint64_t>
      chosen;  ///< The blocks to follow. The first block's length decides how many.
  const BlockTrace* first = nullptr;  ///< Until they have been chosen.
  std::unique_ptr<std::once_flag> choosing = std::make_unique<std::once_flag>();

  std::vector<Visit> visits;
  int halvings = 0;  ///< One line in 2 to this power is in the sample.

  // These are of all the blocks that ran.
  std::uint64_t blocks = 0;
  std::uint64_t steps = 0;
  std::uint64_t longest_block = 0;  ///< In steps.
  std::uint64_t longest_warp = 0;
  /// The most blocks in a row of which each had to hear from the last, before it told the next.
  std::uint64_t longest_chain = 0;
  /// How many turns atomics took at each slice's run of memory, and those on reals at each sector.
  /// Places share these counters, by their hash.
  std::vector<std::uint64_t> atomic_turns;
  std::vector<std::uint64_t> real_atomic_turns;
  std::map<std::uint32_t, std::uint64_t> atomic_turns_by_place;
  std::map<Address, std::uint64_t> array_bytes;  ///< Of each global array that was used.
};

}  // namespace warpbook::emulator
