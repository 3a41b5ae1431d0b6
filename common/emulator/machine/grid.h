/// @file
/// A launch, and one run of a kernel over its grid.
#pragma once

#include <functional>
#include <memory>
#include <mutex>

#include "common/emulator/machine/heap.h"
#include "common/emulator/machine/observer.h"
#include "common/emulator/machine/snapshot.h"

namespace warpbook::emulator {

inline std::uint64_t volume(const Extent& size) {
  return std::uint64_t{size[0]} * size[1] * size[2];
}

struct PointerParameter {
  std::string name;
  Address address;
  std::uint64_t element_bytes;
};

struct KernelLaunch {
  std::string kernel;
  Extent grid;
  Extent block;
  std::uint64_t shared_bytes;  ///< The dynamic part.
  Backtrace launched_at;
  std::optional<Location> parents_line;  ///< In its place, if a kernel launched it.

  GlobalMemory& memory;
  Heap& heap;
  Array& parameters;
  std::vector<PointerParameter> pointers{};
  Address workspace = 0;  ///< What `grid.sync()` counts in, in a cooperative launch.

  std::size_t resident_blocks = 1;  ///< How many fit on the device at once.
  std::uint64_t schedule = 0;       ///< 0 runs blocks and warps in order. Others are seeds.
  std::uint64_t loop_iterations = 0;
  std::uint64_t most_instructions = 0;  ///< See Options.
  bool may_wait = false;                ///< See Code::may_wait.
  const std::atomic<bool>* interrupted = nullptr;

  Extent cluster{1, 1, 1};  ///< In blocks.

  [[nodiscard]] bool has_clusters() const { return volume(cluster) > 1; }
  /// The blocks of a cluster have neighbouring ranks.
  [[nodiscard]] Extent block_index(std::uint64_t rank) const;

  /// Whether it is likely to fill the arrays that it touches.
  [[nodiscard]] bool is_large() const { return volume(grid) * volume(block) >= 1 << 18; }
};

/// The blocks of a large launch that get the costly kinds of attention.
class Sample {
 public:
  explicit Sample(std::uint64_t accesses) : budget_(accesses) {}

  /// Takes the first block to finish as typical. Until then, every block is traced.
  void size_by(std::uint64_t accesses, std::uint64_t blocks);

  /// Whether the block is compared with others for races in global memory. Those at both ends of
  /// the grid are, so that neighbours and the ragged edge are among them.
  [[nodiscard]] bool is_compared(std::uint64_t rank, std::uint64_t blocks) const {
    return std::min(rank, blocks - 1 - rank) < at_each_end_ || contains(rank);
  }

  /// Whether the block is traced: counted. Multiples of the golden ratio spread evenly, whatever
  /// the grid's shape.
  [[nodiscard]] bool contains(std::uint64_t rank) const {
    return rank * 0x9E37'79B9'7F4A'7C15 <= threshold_;
  }

  [[nodiscard]] std::uint64_t block_accesses() const { return block_accesses_; }

 private:
  std::uint64_t budget_;
  std::uint64_t block_accesses_ = 0;
  std::uint64_t at_each_end_ = 0;
  std::uint64_t threshold_ = ~std::uint64_t{0};
};

/// A fault whose lines in host code have not been looked up yet.
struct Finding {
  struct Mark {
    std::optional<Location> location;
    Backtrace backtrace;
    std::string note;
  };

  /// One mistake can show in several ways. Where a launch has findings of a more basic kind, those
  /// of a later kind are most likely its consequences, and are dropped.
  enum class Precedence { basic, race, unwritten };

  std::string kind;
  std::string message;
  std::vector<Mark> marks;
  std::string advice{};
  Precedence precedence = Precedence::basic;
};

class Grid {
 public:
  using Observers = std::vector<std::unique_ptr<Observer>>;

  /// A launch that is checked runs twice. The first run keeps a snapshot, and the second runs on
  /// it.
  enum class Pass { only, first, second };

  Grid(Code& decoded, const KernelLaunch& launched, Pass which, Snapshot& kept, Sample& traced)
      : code(decoded), launch(launched), pass(which), snapshot(kept), sample(traced) {}

  Code& code;
  const KernelLaunch& launch;
  const Pass pass;
  Snapshot& snapshot;
  Sample& sample;

  RuntimeRequests requests;
  /// All of them, unless the first shows that they would pass `launch.most_instructions`.
  std::uint64_t blocks_to_run = volume(launch.grid);
  std::atomic<std::uint64_t> traced_blocks = 0;
  std::atomic<std::uint64_t> compared_blocks = 0;
  /// A measure of the time that it took: 1 for a lane's access, and 16 for a warp's instruction.
  std::atomic<std::uint64_t> work = 0;
  /// Whether a second run leaves out the blocks that are not compared.
  bool is_thinned = false;
  /// A block that even a thinned run includes.
  std::optional<std::uint64_t> wanted_block;
  /// The state of a byte that only this launch's first run has written. To the second run it is
  /// still unwritten, and to later launches it is written, even if the second run leaves it out.
  std::uint8_t first_run_state = Array::written;
  /// A block that is known not to end, and so gets less time to show where it loops.
  std::optional<std::uint64_t> endless_block;

  /// Runs every block, on every core where the order cannot matter. Each core has its own
  /// observers.
  void run(const std::function<Observers()>& make_observers);

  /// Whether all blocks run on one core.
  [[nodiscard]] bool runs_in_order() const {
    return code.is_order_dependent || launch.schedule != 0 || launch.has_clusters();
  }

  [[nodiscard]] bool compares(std::uint64_t rank) const {
    const std::uint64_t size = volume(launch.cluster);
    return (runs_in_order() && !is_thinned) ||
           (wanted_block && *wanted_block / size == rank / size) ||
           sample.is_compared(rank / size, volume(launch.grid) / size);
  }

  /// Blocks that come later are dropped. Earlier ones finish, so that any number of cores agree.
  void stop(const Block& block, cudaError_t error);
  [[nodiscard]] bool has_stopped_by(std::uint64_t turn) const {
    return stopped_at_.load(std::memory_order_relaxed) <= turn;
  }
  [[nodiscard]] cudaError_t error() const { return error_; }
  [[nodiscard]] std::uint64_t stopping_block() const { return stopping_block_; }

  /// Like a GPU's, the buffer for printf has its limit.
  void print(std::string_view text);
  [[nodiscard]] const std::string& printed() const { return printed_; }

  void add(const Block& block, Finding finding);
  /// In the order of their blocks.
  [[nodiscard]] std::vector<Finding> findings() const;

 private:
  std::mutex mutex_;
  std::string printed_;
  std::multimap<std::uint64_t, Finding> findings_;  ///< By turn.
  std::atomic<std::uint64_t> stopped_at_ = ~std::uint64_t{0};
  std::uint64_t stopping_block_ = 0;
  cudaError_t error_ = cudaSuccess;
};

}  // namespace warpbook::emulator
