/// @file
/// Which thread touches each element of an array, for diagrams.
#pragma once

#include <algorithm>
#include <atomic>

#include "common/emulator/memory/array.h"

namespace warpbook::emulator {

class TouchRecorder {
 public:
  /// Larger arrays cannot be drawn cell by cell anyway.
  static bool can_map(const Array& array) {
    return array.element.bytes > 0 && array.usable.bytes / array.element.bytes <= 1 << 21;
  }

  explicit TouchRecorder(const Array& array) : array_(array) {
    const std::size_t elements = array.usable.bytes / array.element.bytes;
    for (const bool is_store : {false, true}) {
      maps_.push_back(
          {array.name, is_store, array.row_length, std::vector(elements, TouchMap::nobody)});
    }
  }

  [[nodiscard]] const Array& array() const { return array_; }

  /// Keeps the lowest rank, so that the map does not depend on the order that blocks run in.
  void note(std::uintptr_t address, std::size_t bytes, bool is_store, std::uint64_t rank) {
    std::vector<std::uint64_t>& threads = maps_[is_store ? 1 : 0].threads;
    const std::size_t offset = array_.offset_of(address);
    const std::size_t last = (offset + bytes - 1) / array_.element.bytes;
    for (std::size_t index = offset / array_.element.bytes; index <= last && index < threads.size();
         ++index) {
      const std::atomic_ref cell(threads[index]);
      std::uint64_t known = cell.load();
      while (rank < known && !cell.compare_exchange_weak(known, rank)) {
      }
    }
  }

  /// Moves out the maps that have anything in them.
  void hand_over(std::vector<TouchMap>& maps) {
    for (TouchMap& map : maps_) {
      const auto is_touched = [](std::uint64_t rank) { return rank != TouchMap::nobody; };
      if (std::any_of(map.threads.begin(), map.threads.end(), is_touched))
        maps.push_back(std::move(map));
    }
  }

 private:
  const Array& array_;
  std::vector<TouchMap> maps_;
};

}  // namespace warpbook::emulator
