/// @file
/// A piece of memory that a kernel may use, with all that the checks know about it.
#pragma once

#include <string>
#include <vector>

#include "common/emulator/include/emulated/services.h"
#include "common/emulator/memory/pages.h"
#include "common/emulator/trace/sites.h"

namespace warpbook::emulator {

enum class Space { device, managed, pinned, variable, constant, static_shared, dynamic_shared };

struct Array {
  Array() = default;
  Array(Space where, const Declaration& declaration, std::uintptr_t address);

  Space space = Space::device;
  AddressRange allocated;  ///< What copies may touch.
  AddressRange usable;     ///< What kernels may touch. A harness keeps guard bands out of it.
  bool read_only = false;

  std::string name;
  std::string operand;  ///< What a harness calls it, whatever a kernel does.
  ElementType element;
  std::vector<std::size_t> extents;  ///< As declared.
  std::size_t row_length = 0;        ///< Of a matrix that a harness described.
  bool holds_columns = false;
  Place declared_at{};
  Backtrace allocated_at;
  Backtrace freed_at;  ///< Empty while it lives.

  static constexpr std::byte has_value{1};
  static constexpr std::byte in_flight{2};  ///< An asynchronous copy is on its way there.
  Pages written;  ///< One of those, or 0, for each allocated byte. Absent if untracked.
  Pages history;  ///< A WordHistory for each word, during a launch.
  std::uint64_t last_block = 0;  ///< The latest block to touch a shared array.

  [[nodiscard]] bool is_shared() const { return space >= Space::static_shared; }
  [[nodiscard]] bool is_matrix() const {
    return row_length > 0 && row_length * element.bytes < usable.bytes;
  }
  [[nodiscard]] bool is_freed() const { return !freed_at.empty(); }

  [[nodiscard]] std::int64_t offset_of(std::uintptr_t address) const {
    return static_cast<std::int64_t>(address - usable.start);
  }

  /// The flags in `written` from `address` on, or null.
  [[nodiscard]] std::byte* written_flags(std::uintptr_t address) const {
    return written.data() == nullptr ? nullptr : written.data() + (address - allocated.start);
  }

  /// "tile[8][0]", or "in[1551] (row 33, column 0)".
  [[nodiscard]] std::string element_text(std::uintptr_t address) const;

  /// "8 x 33 elements", "1,551 elements", or "100 bytes".
  [[nodiscard]] std::string size_text() const;
};

inline bool covers(AddressRange range, std::uintptr_t address, std::size_t bytes) {
  return bytes <= range.bytes && address - range.start <= range.bytes - bytes;
}

}  // namespace warpbook::emulator
