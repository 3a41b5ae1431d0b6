/// @file
/// A kernel, decoded once and ready to run: one list of operations, with its calls expanded.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <vector>

#include "common/emulator/machine/array.h"
#include "common/emulator/machine/row.h"
#include "common/emulator/ptx/syntax.h"

namespace warpbook::emulator {

struct Op;
struct Warp;

/// Carries out an operation for some of a warp's lanes.
using Handler = void (*)(Warp& warp, const Op& op, LaneMask lanes);

using Rows = std::vector<RowId>;

/// What an operation is, for the passes and checks that need not know more.
enum class Role : std::uint8_t {
  // These only write their results.
  move,
  repack,  ///< Moves parts of words about.
  select,  ///< The first half of its inputs or the second, by the last.
  compute,

  load,  ///< These take their address first.
  store,
  atomic,
  copy,  ///< Asynchronous. Its source's address follows its target's.
  shuffle,
  matrix_load,  ///< These two work on fragments, which are spread over a whole warp.
  product,
  warpgroup_product,  ///< A wgmma. Each warp does its own rows.
  unset,  ///< Its results, or else the local array `immediate`, hold nothing from here on.
  guard,  ///< See `instructions/guards.h`.
  other,

  label,  ///< Only while decoding. `immediate` is its number.
  jump,   ///< To `immediate`: a label while decoding, and then a place in the code.
  leave,  ///< An exit, or a return from a call that was not expanded.
};

enum class Rounding : std::uint8_t { nearest, to_zero, down, up, away };

/// How an access is made, as far as races go.
enum class Manner : std::uint8_t { plain, is_volatile, atomic, compare_and_swap };

/// The threads that an atomic access or a fence is meant for.
enum class Scope : std::uint8_t { block, device };

/// Whether reading another thread's signal orders this thread's later plain reads.
enum class Acquires : std::uint8_t { at_once, after_a_fence };

/// What an atomic operation has in `form.variant`.
enum class Update {
  add,
  min,
  max,
  bit_and,
  bit_or,
  bit_xor,
  exchange,
  increment,
  decrement,
  compare_and_swap
};

/// An instruction's types and modifiers.
struct Form {
  using Formula = std::uint64_t (*)(const Form&, std::uint64_t, std::uint64_t, std::uint64_t,
                                    std::uint64_t);

  Formula formula = nullptr;
  ptx::Type result{};
  std::array<ptx::Type, 4> operands{};
  Rounding rounding = Rounding::nearest;
  bool flushes = false;  ///< Denormal numbers become zeros.
  bool saturates = false;
  bool rectifies = false;  ///< Negative results become zeros.
  int variant = 0;         ///< Whatever else one instruction must remember.
};

struct Op {
  /// A row of ones, so that an operation with no guard needs no special case.
  static constexpr RowId always = 0;

  Handler run = nullptr;
  RowId guard = always;
  LaneMask guard_flip = 0;
  Rows out{};
  Rows in{};
  std::uint64_t immediate = 0;  ///< An address's offset, a jump's target or a table's index.
  Role role = Role::other;
  Manner manner = Manner::plain;
  Scope scope = Scope::device;
  Acquires acquires = Acquires::at_once;
  bool is_read = false;        ///< Whether anything uses what a load or an atomic brings.
  bool gives_address = false;  ///< Whether that goes into another access's address.
  bool steers = false;         ///< Whether that decides a branch, as a flag does.
  std::uint8_t width = 0;      ///< Of each lane's access, in bytes.

  bool is_counted = true;  ///< One operation stands for each instruction of the PTX.
  Arithmetic arithmetic = Arithmetic::integer;
  std::uint16_t operations = 0;  ///< For each lane. A multiply-add is two.

  std::uint32_t site = 0;
  Form form{};

  [[nodiscard]] bool is_pure() const { return role <= Role::compute; }
  [[nodiscard]] bool is_guarded() const { return guard != always; }
};

/// A row that is filled before a block starts, and that no operation changes.
struct FixedRow {
  enum class Kind : std::uint8_t { constant, parameter, of_thread, of_block };
  using Formula = std::uint32_t (*)(const Warp& warp, int lane);

  RowId row;
  Kind kind;
  std::uint32_t word = 0;  ///< The constant, or the word's place among the parameters.
  Formula formula = nullptr;
};

/// One expansion of a function.
struct Instance {
  const ptx::Body* body;
  const ptx::SourceFunction* source;  ///< Null in optimised code.
  /// Once the code is ready, only an instance with a breakpoint still has these.
  std::vector<Rows> registers{};
  std::map<std::uint64_t, std::size_t> locals{};  ///< Their numbers, by offset in its frame.
  std::string_view name{};
};

/// Where an operation comes from.
struct Site {
  std::uint32_t location;  ///< The nearest line outside NVIDIA's and the system's headers.
  std::uint32_t instance;
  std::uint32_t instruction;
  bool is_own;  ///< Whether it stands on that very line, and not in a header's function.
};

struct Code {
  std::vector<Op> ops;
  RowId rows = 0;
  RowId first_local_row = 0;
  std::vector<FixedRow> fixed_rows;

  std::vector<Site> sites;
  std::vector<Location> locations;  ///< The first is for code with no such line.
  std::deque<Instance> instances;

  std::map<std::string_view, std::uint32_t> parameter_offsets;  ///< By their names in the PTX.

  /// By slot. Every `extern __shared__` array is the first.
  std::vector<Description> shared;
  std::vector<Address> shared_starts;
  std::set<std::string> extern_names;  ///< Of those arrays.
  std::uint64_t static_shared_bytes = 0;
  std::deque<Array> locals;
  /// Variables that some operations name, such as those that were never set.
  std::vector<Description> named;

  /// Where the functions that were not expanded start, by address. They pass words in these rows.
  std::map<Address, std::uint32_t> entries;
  Rows transfer;

  bool is_for_hopper = false;
  /// Whether it has mbarriers, cluster barriers, bulk copies or wgmma.
  bool works_asynchronously = false;
  std::uint8_t narrowest_async_access = 16;  ///< In bytes.
  /// Whether its blocks may notice each other, or print. They must then run in a fixed order.
  bool is_order_dependent = false;
  /// Whether a branch depends on a volatile or atomic read of global memory.
  bool is_steered_by_others = false;
  /// Whether it has a loop that only a volatile or atomic load can end.
  bool waits_for_flags = false;
  /// Whether where it stores depends on values in memory.
  bool scatters = false;

  [[nodiscard]] const Location& location_of(const Op& op) const {
    return locations[sites[op.site].location];
  }
  /// Whether the load or atomic decides when a loop ends that makes no plain store.
  [[nodiscard]] bool is_polled(const Op& op) const;
  /// Whether a volatile or atomic read decides any branch.
  [[nodiscard]] bool may_wait() const;
  [[nodiscard]] std::uint32_t place_of(const Op& op) const { return &op - ops.data(); }
};

}  // namespace warpbook::emulator
