#include "common/emulator/machine/multiprocessor.h"

#include <algorithm>
#include <cstring>
#include <span>

#include "common/emulator/machine/waiting.h"

namespace warpbook::emulator {

void Multiprocessor::run(const std::function<std::optional<Turn>()>& next_turn) {
  const KernelLaunch& launch = grid_.launch;
  if (launch.schedule != 0) random_.emplace(launch.schedule);
  const std::size_t fewest_resident = random_ ? 4 : 1;

  std::vector<Block*> resident;
  bool has_more = true;
  bool is_newest_waiting = false;
  std::uint64_t changes_at_last_wait = 0;
  for (std::size_t next = 0; !is_halted_;) {
    const bool has_room = has_more && resident.size() < launch.resident_blocks;
    if (has_room && (resident.size() < fewest_resident || is_newest_waiting)) {
      const std::optional<Turn> turn = next_turn();
      has_more = turn && !grid_.has_stopped_by(turn->order);
      is_newest_waiting = false;
      next = resident.size();
      if (has_more) admit_cluster(*turn, next_turn, resident);
      continue;
    }
    if (resident.empty()) return;
    next = random_ ? random_below(resident.size()) : next % resident.size();
    Block& block = *resident[next];
    const std::uint64_t iterations_before = block.loop_iterations;
    const std::uint64_t changes_before = changes;
    if (!advance(block)) {
      // Blocks that only wait share one limit, and use it up quickly, so that a deadlock soon
      // shows.
      const std::uint64_t haste = launch.may_wait ? 16 : 1;
      if (changes == changes_before && !has_room)
        block.loop_iterations +=
            (block.loop_iterations - iterations_before) * (haste * resident.size() - 1);
      is_newest_waiting = ++next == resident.size();
      // Those that wait for their own warps, or their cluster's, need no newcomer to get on.
      if (is_newest_waiting && grid_.code.works_asynchronously && !launch.may_wait)
        is_newest_waiting = std::exchange(changes_at_last_wait, changes) == changes;
      continue;
    }
    tell(&Observer::block_ends, block);
    // Each thread counts as an access too: a grid of idle threads takes time as well.
    grid_.sample.size_by(std::max(accesses, volume(launch.block)), volume(launch.grid));
    resident.erase(resident.begin() + static_cast<std::ptrdiff_t>(next));
    block.has_ended = true;
    if (std::ranges::all_of(block.cluster, &Block::has_ended))
      vacant_.insert(vacant_.end(), block.cluster.rbegin(), block.cluster.rend());
  }
}

void Multiprocessor::admit_cluster(Turn first,
                                   const std::function<std::optional<Turn>()>& next_turn,
                                   std::vector<Block*>& resident) {
  const std::size_t start = resident.size();
  resident.push_back(&admit(first));
  while (resident.size() - start < volume(grid_.launch.cluster))
    resident.push_back(&admit(next_turn().value()));
  const auto cluster = std::span(resident).subspan(start);
  for (Block* block : cluster) block->cluster.assign(cluster.begin(), cluster.end());
  for (Block* block : cluster) tell(&Observer::block_starts, *block);
}

bool Multiprocessor::is_waiting_in_vain() {
  constexpr std::uint64_t patience = 200'000;
  if (std::exchange(changes_waited_through_, changes) != changes) vain_waits_ = 0;
  return ++vain_waits_ > patience;
}

Block& Multiprocessor::build_block() {
  Block& block = blocks_.emplace_back();
  block.slot = blocks_.size() - 1;
  block.warps.resize((volume(grid_.launch.block) + warp_lanes - 1) / warp_lanes);
  for (std::size_t number = 0; number < block.warps.size(); ++number) {
    Warp& warp = block.warps[number];
    warp.core = this;
    warp.grid = &grid_;
    warp.block = &block;
    warp.number = static_cast<int>(number);
  }
  for (const Description& description : grid_.code.shared) {
    Array& array =
        block.shared.emplace_back(description, grid_.code.shared_starts[block.shared.size()]);
    array.owner = &block;
    if (array.space == Space::dynamic_shared) {
      array.bytes = array.usable_bytes = grid_.launch.shared_bytes;
    }
    array.storage = Pages(array.bytes);
    array.data = array.storage.as();
  }
  return block;
}

Block& Multiprocessor::admit(Turn turn) {
  if (vacant_.empty()) vacant_.push_back(&build_block());
  Block& block = *vacant_.back();
  vacant_.pop_back();
  const KernelLaunch& launch = grid_.launch;
  block.turn = turn;
  block.index = launch.block_index(turn.rank);
  block.cluster_rank = turn.rank % volume(launch.cluster);
  block.has_ended = false;
  block.is_traced = grid_.sample.contains(turn.rank);
  if (block.is_traced) ++grid_.traced_blocks;
  block.is_compared = grid_.compares(turn.rank);
  if (block.is_compared) ++grid_.compared_blocks;
  block.arrived = {};
  block.loop_iterations = block.clock_readings = 0;
  block.loop_limit = launch.loop_iterations / (grid_.endless_block == turn.rank ? 16 : 1);
  block.outermost_loop = nullptr;
  // All ones is a NaN in every floating-point format.
  for (const Array& array : block.shared) std::memset(array.data, 0xFF, array.bytes);

  for (Warp& warp : block.warps) {
    const std::uint64_t threads = volume(launch.block) - warp.thread_rank(0);
    warp.alive = warp.active =
        threads < warp_lanes ? lane_bit(static_cast<int>(threads)) - 1 : all_lanes;
    warp.place = warp.depth = warp.frames_filled = warp.returned = warp.polls = 0;
    warp.steps = 0;
    warp.watchers.clear();
    warp.copies.clear();
    if (grid_.code.works_asynchronously) warp.cluster_arrivals = warp.cluster_passages = {};
    warp.prepare_frame(0);
  }
  if (*launch.interrupted) {
    grid_.stop(block, cudaErrorLaunchTimeout);
    is_halted_ = true;
  }
  return block;
}

void Multiprocessor::run_warp(Warp& warp) {
  const Op* const ops = warp.grid->code.ops.data();
  std::uint64_t steps = 0;
  do {
    while (warp.choose()) {
      do {
        const Op& op = ops[warp.place++];
        ++steps;
        const LaneMask lanes = warp.active & (warp.predicate(op.guard) ^ op.guard_flip);
        for (Observer* watcher : warp.watchers) watcher->step(warp, op, lanes);
        if (lanes != 0) op.run(warp, op, lanes);
      } while (warp.place < warp.rejoin_at);
    }
  } while (hold_meetings(warp));
  warp.steps += steps;
  warp.core->instructions += steps;
}

bool Multiprocessor::advance(Block& block) {
  // A block that keeps busy while it waits must still let others in. A seeded one does so often.
  const std::size_t most_rounds = random_ ? 1 + random_below(4) : 64;
  tell(&Observer::block_runs, block);
  for (std::size_t round = 0; round < most_rounds;) {
    const std::uint64_t changes_before = changes;
    const std::size_t first = random_ ? random_below(block.warps.size()) : 0;
    bool is_polling = false;
    bool is_alive = false;
    for (std::size_t step = 0; step < block.warps.size(); ++step) {
      Warp& warp = block.warps[(first + step) % block.warps.size()];
      run_warp(warp);
      if (is_halted_) return false;
      for (Path& path : warp.paths) {
        if (path.state != Path::State::polling) continue;
        path.state = Path::State::ready;
        is_polling = true;
      }
      is_alive |= warp.alive != 0;
    }
    if (!is_alive) return true;
    const bool released = release_barriers(block);
    if (!released && !is_polling) {
      report_deadlock(block);
      return false;
    }
    if (is_polling && changes == changes_before) return false;
    if (is_polling || random_) ++round;
  }
  return false;
}

void Multiprocessor::fail(Warp& warp, const Trouble& trouble, cudaError_t error) {
  if (is_halted_) return;
  tell(&Observer::trouble, warp, trouble);
  grid_.stop(*warp.block, error);
  halt(warp);
}

void Multiprocessor::halt(Warp& warp) {
  is_halted_ = true;
  warp.drop(all_lanes);
  warp.paths.clear();
}

}  // namespace warpbook::emulator
