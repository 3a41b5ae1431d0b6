/// @file
/// Runs blocks on one core.
#pragma once

#include <random>

#include "common/emulator/machine/warp.h"

namespace warpbook::emulator {

/// A block runs until it ends, or until it can only wait for another. Only then does the next
/// become resident beside it. The blocks of a cluster come and go together.
class alignas(128) Multiprocessor {
 public:
  Multiprocessor(Grid& grid, Grid::Observers observers)
      : grid_(grid), observers_(std::move(observers)) {}

  void run(const std::function<std::optional<Turn>()>& next_turn);

  template <class... Parameters, class... Arguments>
  void tell(void (Observer::*event)(Parameters...), Arguments&&... arguments) {
    for (const auto& observer : observers_) (*observer.*event)(arguments...);
  }

  /// Tells of trouble that the kernel cannot go on from, and stops it.
  void fail(Warp& warp, const Trouble& trouble, cudaError_t error);
  void halt(Warp& warp);
  [[nodiscard]] bool is_halted() const { return is_halted_; }

  std::uint64_t accesses = 0;      ///< To shared and global memory, by lanes.
  std::uint64_t instructions = 0;  ///< By warps.
  std::uint64_t changes = 0;  ///< Grows with anything that a waiting thread may be waiting for.

  /// For lanes whose wait has not ended. Returns whether there have been so many such, with no
  /// change anywhere, that it never will.
  bool is_waiting_in_vain();

 private:
  void admit_cluster(Turn first, const std::function<std::optional<Turn>()>& next_turn,
                     std::vector<Block*>& resident);
  Block& admit(Turn turn);
  Block& build_block();
  /// Returns whether the block has ended.
  bool advance(Block& block);
  static void run_warp(Warp& warp);
  std::size_t random_below(std::size_t limit) { return (*random_)() % limit; }

  Grid& grid_;
  Grid::Observers observers_;
  std::deque<Block> blocks_;
  std::vector<Block*> vacant_;
  std::optional<std::minstd_rand> random_;
  bool is_halted_ = false;
  std::uint64_t changes_waited_through_ = 0;
  std::uint64_t vain_waits_ = 0;
};

}  // namespace warpbook::emulator
