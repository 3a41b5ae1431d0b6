/// @file
/// What the machine tells of as it runs. Every check and every count is an Observer.
#pragma once

#include <driver_types.h>

#include <string>

#include "common/emulator/machine/code.h"

namespace warpbook::emulator {

struct Block;

/// Tells one mbarrier, or a cluster's barrier, from the others.
using BarrierId = const void*;

/// The kinds of asynchronous work that a warp commits in groups, and waits for.
enum class Queue : std::uint8_t { products, bulk_stores };

/// What is known of an access that TMA or wgmma makes, through the async proxy. Here it is made at
/// once, but the kernel may count on that only after the right wait.
struct AsyncWork {
  int lane;                          ///< Which asked. The access's own lanes are only its pieces.
  BarrierId barrier = nullptr;       ///< That a write to shared memory reports to.
  Queue queue = Queue::bulk_stores;  ///< That a read of shared memory belongs to.
};

/// What one request does in one array, just before it does it.
struct Access {
  enum class Kind : std::uint8_t { load, store, atomic, copy_start, copy_end };
  /// Most requests have one of two shapes, which a check can handle at a stroke.
  enum class Shape : std::uint8_t { one_element, one_run, scattered };

  const Op* op;
  Kind kind;
  int width;  ///< Bytes for each lane.

  Array* array = nullptr;
  LaneMask lanes = 0;
  bool is_first_part = true;  ///< A request may reach into several arrays.
  bool is_free = false;       ///< It lies in sectors that an earlier part has paid for.
  bool is_of_mbarrier = false;
  Shape shape = Shape::scattered;
  std::uint32_t first = 0;    ///< The first lane's offset.
  std::uint32_t span = 0;     ///< The bytes from there on, unless it is scattered.
  std::byte* data = nullptr;  ///< The array's bytes, as this run sees them.
  std::size_t first_row = 0;  ///< Or, for a local array, its place among the warp's rows.
  const AsyncWork* async = nullptr;
  std::array<const Row*, 4> values{};  ///< The words that a store writes.
  Row offsets;                         ///< Lanes that take no part repeat the first.

  Access(const Op& by, Kind what, int bytes) : op(&by), kind(what), width(bytes) {}

  [[nodiscard]] bool writes() const { return kind != Kind::load; }
};

/// Something that the machine could not do as the code asked.
struct Trouble {
  enum class Kind : std::uint8_t {
    outside_array,  ///< An access missed `array`, or has none. `value` is its address.
    misaligned,     ///< `value` is the address, and `limit` the alignment that it lacks.
    bad_subscript,  ///< `value` is the index, and `limit` the extent.
    wrong_space,
    outside_mask,  ///< A lane calls a warp function whose mask, `value`, omits it.
    deadlock,
    partial_warp,  ///< Only `value` lanes came to the tensor cores.
    endless_loop,
    crash,
    misuse,  ///< `words` says what the thread does, and `fault` is the fault's kind.
    unsupported,
  };

  Kind kind;
  const Op& op;
  int lane;
  const Description* array = nullptr;
  std::int64_t offset = 0;  ///< From the start of `array`.
  std::uint64_t value = 0;
  std::uint64_t limit = 0;
  bool writes = false;
  std::string words{};
  const char* fault = "";
  const char* advice = "";
};

class Observer {
 public:
  Observer() = default;
  virtual ~Observer() = default;
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;

  virtual void block_starts(Block& /*block*/) {}
  /// It starts, or goes on after another block has run on this core.
  virtual void block_runs(Block& /*block*/) {}
  virtual void block_ends(Block& /*block*/) {}

  /// Comes before each operation, but only once the observer has asked: see Warp::watch.
  virtual void step(Warp& /*warp*/, const Op& /*op*/, LaneMask /*lanes*/) {}

  virtual void access(Warp& /*warp*/, const Access& /*access*/) {}
  virtual void trouble(Warp& /*warp*/, const Trouble& /*trouble*/) {}

  /// See Role::unset.
  virtual void unset(Warp& /*warp*/, const Op& /*op*/, LaneMask /*lanes*/) {}
  /// Each lane takes its source's value. Those in `cheated` named a lane that was not there.
  virtual void shuffled(Warp& /*warp*/, const Op& /*op*/, LaneMask /*lanes*/,
                        const Row& /*sources*/, LaneMask /*cheated*/) {}
  virtual void breakpoint(Warp& /*warp*/, const Op& /*op*/, LaneMask /*lanes*/) {}
  /// Comes after a matrix load or a product.
  virtual void made_fragment(Warp& /*warp*/, const Op& /*op*/) {}

  /// Threads still wait at barrier `number`, and are about to go on.
  virtual void block_barrier(Block& /*block*/, int /*number*/) {}
  virtual void warp_barrier(Warp& /*warp*/, LaneMask /*lanes*/) {}
  virtual void fence(Warp& /*warp*/, LaneMask /*lanes*/, Scope /*scope*/) {}
  /// A warp passes `bar.arrive`.
  virtual void block_barrier_arrival(Warp& /*warp*/, int /*number*/) {}

  // For mbarriers and clusters' barriers. A warp that passes one follows all the arrivals of the
  // phases that have ended.
  virtual void arrival(Warp& /*warp*/, BarrierId /*barrier*/) {}
  virtual void phase_ends(Warp& /*warp*/, BarrierId /*barrier*/) {}
  virtual void passage(Warp& /*warp*/, BarrierId /*barrier*/) {}

  virtual void proxy_fence(Warp& /*warp*/) {}
  virtual void commit(Warp& /*warp*/, Queue /*queue*/) {}
  virtual void wait_for_groups(Warp& /*warp*/, Queue /*queue*/, std::uint32_t /*groups_left*/) {}

  /// All blocks are done, on every core. Observers get this one at a time.
  virtual void finish() {}
};

}  // namespace warpbook::emulator
