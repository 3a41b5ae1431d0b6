#include "common/emulator/machine/grid.h"

#include <algorithm>
#include <deque>
#include <future>

#include "common/base/process.h"
#include "common/emulator/machine/multiprocessor.h"

namespace warpbook::emulator {

namespace {

/// In ordinary instructions. A tensor core's take the emulator far longer.
std::uint64_t effort_of(const Multiprocessor& core, const Code& code) {
  const bool has_products = std::any_of(code.ops.begin(), code.ops.end(), [](const Op& op) {
    return op.role == Role::product || op.role == Role::warpgroup_product;
  });
  return 1 + core.instructions * (has_products ? 32 : 1);
}

}  // namespace

Extent KernelLaunch::block_index(std::uint64_t rank) const {
  if (!has_clusters()) return index_in(grid, rank);
  const Extent clusters{grid[0] / cluster[0], grid[1] / cluster[1], grid[2] / cluster[2]};
  Extent index = index_in(cluster, rank % volume(cluster));
  const Extent outer = index_in(clusters, rank / volume(cluster));
  for (std::size_t axis = 0; axis < index.size(); ++axis)
    index[axis] += outer[axis] * cluster[axis];
  return index;
}

void Sample::size_by(std::uint64_t accesses, std::uint64_t blocks) {
  if (block_accesses_ != 0) return;
  block_accesses_ = accesses;
  const std::uint64_t affordable = budget_ / accesses;
  if (affordable < blocks) threshold_ = threshold_ / blocks * affordable;
  at_each_end_ = 2 * affordable + 2;
}

void Grid::run(const std::function<Observers()>& make_observers) {
  const std::uint64_t& blocks = blocks_to_run;
  std::deque<Multiprocessor> cores;
  cores.emplace_back(*this, make_observers());

  // One core starts alone. It needs the first block to size the sample, and all of the compared
  // ones if it is to find races between them.
  const bool all_in_order = runs_in_order();
  const auto runs_alone = [&](std::uint64_t rank) {
    return rank == 0 || ((all_in_order || pass == Pass::second) && compares(rank));
  };
  cores[0].run([&, rank = std::uint64_t{0}]() mutable -> std::optional<Turn> {
    if (rank == 1 && launch.most_instructions > 0 && launch.workspace == 0 &&
        !launch.has_clusters())
      blocks_to_run = std::min(blocks, 2 + launch.most_instructions / effort_of(cores[0], code));
    const std::uint64_t end = all_in_order || pass == Pass::second ? blocks : 1;
    while (rank < end && !runs_alone(rank)) ++rank;
    if (rank == end) return std::nullopt;
    ++rank;
    return Turn{rank - 1, rank - 1};
  });

  constexpr std::uint64_t batch = 8;
  std::atomic<std::uint64_t> next_batch = 0;
  const auto share_the_rest = [&](Multiprocessor& core) {
    core.run([&, next = std::uint64_t{0}]() mutable -> std::optional<Turn> {
      while (true) {
        if (next % batch == 0) next = next_batch.fetch_add(batch);
        const std::uint64_t rank = next++;
        if (rank >= blocks) return std::nullopt;
        if (!runs_alone(rank)) return Turn{rank, blocks + rank};
      }
    });
  };
  const std::uint64_t left = blocks - (pass == Pass::second ? compared_blocks.load() : 1);
  if (!all_in_order && !is_thinned && left > 0 && error_ == cudaSuccess) {
    // Blocks that race must keep to one order too, or what they leave would vary.
    constexpr std::uint64_t worth_a_thread = 500'000;
    const bool spreads = findings_.empty() && left > worth_a_thread / sample.block_accesses();
    const std::size_t wanted = spreads ? std::min(usable_cores().size(), blocks / batch + 1) : 1;
    std::vector<std::future<void>> helpers;
    while (cores.size() < wanted) {
      helpers.push_back(std::async(std::launch::async, share_the_rest,
                                   std::ref(cores.emplace_back(*this, make_observers()))));
    }
    share_the_rest(cores[0]);
    for (std::future<void>& helper : helpers) helper.get();
  }
  for (Multiprocessor& core : cores) {
    core.tell(&Observer::finish);
    work += core.accesses + 16 * core.instructions;
  }
}

void Grid::stop(const Block& block, cudaError_t error) {
  const std::scoped_lock lock(mutex_);
  if (has_stopped_by(block.turn.order)) return;
  stopped_at_ = block.turn.order;
  stopping_block_ = block.turn.rank;
  error_ = error;
}

void Grid::print(std::string_view text) {
  constexpr std::size_t limit = 8 << 20;
  const std::scoped_lock lock(mutex_);
  printed_ += text.substr(0, limit - printed_.size());
}

void Grid::add(const Block& block, Finding finding) {
  const std::scoped_lock lock(mutex_);
  // Blocks that are resident together run on one core, and nothing of theirs need be dropped.
  findings_.emplace(code.is_order_dependent ? 0 : block.turn.order, std::move(finding));
}

std::vector<Finding> Grid::findings() const {
  std::vector<Finding> ordered;
  for (const auto& [turn, finding] : findings_) {
    if (turn <= stopped_at_) ordered.push_back(finding);
  }
  return ordered;
}

}  // namespace warpbook::emulator
