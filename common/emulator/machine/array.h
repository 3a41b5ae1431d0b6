/// @file
/// A piece of memory that a kernel may use: an allocation, or a variable in any state space.
#pragma once

#include <atomic>
#include <optional>
#include <string>
#include <vector>

#include "common/emulator/machine/addresses.h"
#include "common/emulator/machine/pages.h"
#include "common/emulator/ptx/debug_info.h"
#include "common/report/report.h"

namespace warpbook::emulator {

struct Block;

/// Return addresses in host code, innermost first, as offsets into the executable.
using Backtrace = std::vector<std::uint64_t>;

/// The copies or fills of an array in one direction.
struct Transfers {
  int count = 0;
  std::uint64_t first_bytes = 0;  ///< Of the first, if that began at the array's start.
  Backtrace first_at{};
};

/// What the source, or a harness, says of an array.
struct Description {
  Space space = Space::device;
  std::string name{};
  std::uint64_t bytes = 0;
  std::uint64_t guard_bytes = 0;   ///< At its start: kernels must stay out of them.
  std::uint64_t usable_bytes = 0;  ///< After those. A harness keeps a guard at the end too.
  std::uint64_t element_bytes = 0;
  bool may_have_padding = false;  ///< Its elements are structs that may be partly unset.
  bool holds_reals = false;       ///< Its elements are floats or doubles.
  bool read_only = false;
  bool is_pitched = false;  ///< It comes from cudaMallocPitch.

  std::vector<std::uint64_t> extents{};  ///< As declared.
  std::optional<Location> declared_at{};
  Backtrace allocated_at{};
  Backtrace passed_at{};  ///< To a kernel, most lately.
  Backtrace freed_at{};
  bool is_freed = false;
  Transfers uploads{};  ///< Fills too.
  Transfers downloads{};

  std::string operand{};         ///< What a harness calls it, whatever a kernel does.
  std::uint64_t row_length = 0;  ///< Of a matrix that a harness described.
  bool holds_columns = false;

  void set_element(const ptx::SourceType& type);

  [[nodiscard]] bool is_shared() const {
    return space == Space::static_shared || space == Space::dynamic_shared;
  }
  [[nodiscard]] bool is_global() const { return space <= Space::variable; }

  /// Whether its only transfer moved as many bytes as it has elements.
  [[nodiscard]] bool took_count_for_bytes(const Transfers& transfers) const {
    return transfers.count == 1 && element_bytes > 1 &&
           transfers.first_bytes * element_bytes == bytes;
  }

  /// "tile[8][0]", or "in[1551] (row 33, column 0)". The offset may lie outside the array.
  [[nodiscard]] std::string element_text(std::int64_t offset) const;

  /// "8 x 33 elements", "1,551 elements", or "100 bytes".
  [[nodiscard]] std::string size_text() const;

 private:
  [[nodiscard]] bool is_matrix() const {
    return row_length > 0 && row_length * element_bytes < usable_bytes;
  }
};

struct Array : Description {
  /// What `states` says of a byte.
  static constexpr std::uint8_t unwritten = 0;
  static constexpr std::uint8_t written = 1;  ///< The checks give meanings to the rest.

  Array(const Description& description, Address address)
      : Description(description), start(address) {}

  Address start;
  std::byte* data = nullptr;  ///< A local array has none: it lies in its warp's rows.
  std::uint32_t first_row = 0;
  Pages storage;
  const Block* owner = nullptr;  ///< Of a shared array.

  bool is_variable = false;   ///< Or else the program allocated it.
  bool is_from_heap = false;  ///< A kernel allocated it, so the host may not free it.
  int device = 0;
  bool may_have_gaps = false;  ///< A kernel has written to places that its data chose.
  bool was_in_struct = false;  ///< Whether a kernel last got its address inside a struct.

  std::uint64_t written_prefix = 0;  ///< So many of its first bytes are known to be written.
  Pages states;  ///< One for each byte. Absent once they are all known to be written.

  // A Snapshot keeps these.
  Pages copy;
  Pages copied_in;
  std::atomic<std::uint32_t> changed_in = 0;

  [[nodiscard]] std::uint8_t* state_at(std::uint64_t offset) const {
    return states ? states.as<std::uint8_t>() + offset : nullptr;
  }

  [[nodiscard]] bool covers(Address address, std::uint64_t size) const {
    return size <= bytes && address - start <= bytes - size;
  }
};

}  // namespace warpbook::emulator
