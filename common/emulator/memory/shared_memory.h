/// @file
/// The shared memory of whichever block one OS thread is running.
#pragma once

#include <memory>
#include <vector>

#include "common/emulator/memory/array.h"

namespace warpbook::emulator {

/// Each static declaration has a slot of its own, with wide gaps. Dynamic ones share slot 0.
class SharedMemory {
 public:
  SharedMemory();

  void* declare_static(const Declaration& declaration);
  void* declare_dynamic(const Declaration& declaration);

  void begin_launch(std::size_t dynamic_bytes);

  /// Calls the dynamic array what the kernel that starts at `kernel` calls it.
  void name_dynamic(Place kernel);

  /// Fills an array with NaNs and marks it unwritten, as a new block finds it.
  static void scramble(Array& array);

  /// The array that `address` lies in or near.
  Array* find(std::uintptr_t address) const {
    const std::size_t slot = (address - pages_.range().start) / slot_bytes;
    return slot < arrays_.size() ? arrays_[slot].get() : nullptr;
  }

  [[nodiscard]] const std::vector<std::unique_ptr<Array>>& arrays() const { return arrays_; }

 private:
  static constexpr std::size_t slot_bytes = 1 << 19;
  static constexpr std::size_t gap_before = slot_bytes / 4;
  static constexpr std::size_t max_slots = 1 << 12;

  void* add(Space space, const Declaration& declaration);

  Pages pages_;
  std::vector<std::unique_ptr<Array>> arrays_;
  std::vector<Declaration> dynamic_declarations_;
};

}  // namespace warpbook::emulator
