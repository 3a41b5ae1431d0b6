/// @file
/// The state of a running block and of its warps.
#pragma once

#include <deque>
#include <vector>

#include "common/emulator/machine/grid.h"

namespace warpbook::emulator {

class Multiprocessor;
struct Block;

/// Lanes of a warp that are at the same place, and are not running now.
struct Path {
  enum class State : std::uint8_t {
    ready,
    polling,     ///< It waits for others to change memory, so they should run first.
    at_barrier,  ///< These two wait at `ops[place - 1]`.
    at_meeting,
  };

  LaneMask lanes;
  std::uint32_t place;
  std::uint32_t depth;  ///< Of calls that were not expanded.
  State state = State::ready;
  int barrier = 0;
};

/// An asynchronous copy that has been started, and has not been waited for.
struct PendingCopy {
  Access target;
  std::array<Row, 4> words;
  Row groups;  ///< How many groups each lane had committed before it.
};

/// Lanes are independent. Of those that are ready, the ones furthest back run first, and the code
/// is laid out so that this makes them rejoin as early as they can.
struct Warp {
  // What every operation needs.
  Row* rows = nullptr;  ///< The frame of the running lanes.
  LaneMask active = 0;
  std::uint32_t place = 0;      ///< Of the next operation.
  std::uint32_t rejoin_at = 0;  ///< On reaching this place, they let the warp choose again.
  std::uint32_t depth = 0;
  std::vector<Observer*> watchers;

  Multiprocessor* core = nullptr;
  Grid* grid = nullptr;
  Block* block = nullptr;
  int number = 0;

  LaneMask alive = 0;
  std::vector<Path> paths;
  std::vector<Row> frames;
  std::uint32_t frames_filled = 0;
  std::vector<Row> return_places;  ///< By depth.

  std::vector<PendingCopy> copies;
  Row copy_groups{};

  Row cluster_arrivals{};  ///< How often each lane has come to its cluster's barrier,
  Row cluster_passages{};  ///< and how often it has passed.

  LaneMask returned = 0;  ///< Lanes that left the kernel by a `return`, and where each did.
  Row returned_at{};

  std::uint64_t steps = 0;  ///< Operations so far, in this block.
  std::uint32_t polls = 0;
  std::uint64_t changes_seen = 0;

  Row& row(RowId id) const { return rows[id]; }
  [[nodiscard]] LaneMask& predicate(RowId id) const { return rows[id][0]; }
  /// A 64-bit operand, from two rows in a list.
  [[nodiscard]] std::uint64_t wide(const RowId* ids, int lane) const {
    return std::uint64_t{rows[ids[1]][lane]} << 32 | rows[ids[0]][lane];
  }
  [[nodiscard]] Row* frame(std::uint32_t at_depth) {
    return &frames[std::size_t{at_depth} * grid->code.rows];
  }
  [[nodiscard]] const Op& waiting_op(const Path& path) const {
    return grid->code.ops[path.place - 1];
  }

  [[nodiscard]] int thread_rank(int lane) const { return number * warp_lanes + lane; }
  [[nodiscard]] Extent thread_index(int lane) const {
    return index_in(grid->launch.block, thread_rank(lane));
  }

  /// The observer gets `step` for the rest of this block.
  void watch(Observer& observer) { watchers.push_back(&observer); }

  /// Takes lanes out of the running ones. With a path, they go on from there.
  void drop(LaneMask lanes) {
    active &= ~lanes;
    rejoin_at = 0;
  }
  void divert(const Path& path) {
    drop(path.lanes);
    paths.push_back(path);
  }

  /// Makes the next ready lanes the running ones. False if there are none.
  bool choose();

  /// Makes sure of a frame at this depth. False if the stack has no room for it.
  bool prepare_frame(std::uint32_t at_depth);
};

/// A block's rank in its grid, and its place in the order of reporting.
struct Turn {
  std::uint64_t rank;
  std::uint64_t order;
};

struct Block {
  static constexpr int barriers = 16;

  std::size_t slot = 0;  ///< Among the blocks that are resident on its core.
  Turn turn{};
  Extent index{};
  bool is_traced = false;
  bool is_compared = false;  ///< See Sample.
  std::vector<Warp> warps;
  std::deque<Array> shared;

  std::vector<Block*> cluster;  ///< By rank. Without clusters, it has this block alone.
  std::uint32_t cluster_rank = 0;
  bool has_ended = false;

  /// The array that a shared address lies in, or else behind, by its last 18 bits alone.
  Array* shared_near(std::uint32_t address);

  /// Threads that have passed `bar.arrive`, and how many each barrier waits for. 0 means all.
  std::array<std::uint32_t, barriers> arrived{};
  std::array<std::uint32_t, barriers> expected{};

  std::uint64_t loop_iterations = 0;
  std::uint64_t loop_limit = 0;
  std::uint64_t clock_readings = 0;
  const Op* outermost_loop = nullptr;  ///< Of those that still go round close to the limit.
};

}  // namespace warpbook::emulator
