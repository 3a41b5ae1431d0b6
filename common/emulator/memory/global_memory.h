/// @file
/// The emulated device's memory.
#pragma once

#include <list>
#include <memory>
#include <vector>

#include "common/emulator/memory/array.h"

namespace warpbook::emulator {

/// Allocations lie far apart in one stretch of address space. An overrun therefore lands in a gap,
/// where it does no harm and still shows which allocation it came from.
class GlobalMemory {
 public:
  static constexpr std::size_t capacity = std::size_t{4} << 30;

  /// Device memory can be touched only while one of these lives. At other times it is locked, so
  /// that host code that follows a device pointer crashes, as it would beside a real GPU.
  class Unlock {
   public:
    explicit Unlock(GlobalMemory& memory);
    ~Unlock();
    Unlock(const Unlock&) = delete;
    Unlock& operator=(const Unlock&) = delete;

   private:
    GlobalMemory& memory_;
  };

  GlobalMemory();

  /// Null if there is no room.
  Array* allocate(Space space, std::size_t bytes);
  void release(Array& array);
  void release_all();

  void add_variable(Array variable) { variables_.push_back(std::move(variable)); }

  /// The allocation that `address` lies in or near, freed or not, or the variable that it lies in.
  Array* find(std::uintptr_t address) {
    if (!pages_.range().contains(address)) return find_variable(address);
    return owners_[(address - pages_.range().start) / granule].get();
  }

  [[nodiscard]] std::size_t bytes_in_use() const { return bytes_in_use_; }

 private:
  static constexpr std::size_t granule = 1 << 20;
  static constexpr std::size_t granules_per_half = 1 << 16;

  /// The first half is the device's own. The second is managed or pinned, and never locked.
  [[nodiscard]] AddressRange half(std::size_t index) const;
  Array* find_variable(std::uintptr_t address);

  Pages pages_;
  std::vector<std::shared_ptr<Array>> owners_;  ///< By granule.
  std::array<std::size_t, 2> next_granule_{};   ///< Moves on, so freed memory stays recognisable.
  std::list<Array> variables_;
  std::size_t bytes_in_use_ = 0;
  std::size_t allocations_ = 0;
  int unlocks_ = 0;
};

}  // namespace warpbook::emulator
