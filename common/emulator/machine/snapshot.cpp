#include "common/emulator/machine/snapshot.h"

#include <algorithm>
#include <cstring>

namespace warpbook::emulator {

void Snapshot::copy_page(Array& array, std::uint64_t offset) {
  const std::scoped_lock lock(mutex_);
  if (!array.copy) {
    array.copy = Pages(array.bytes, is_large_);
    array.copied_in = Pages((array.bytes / page_bytes + 1) * sizeof serial_);
  }
  if (!holds(array)) {
    arrays_.push_back(&array);
    array.changed_in.store(serial_, std::memory_order_release);
  }
  if (stamp(array, offset) == serial_) return;  // Another core was quicker.
  std::copy_n(array.data + offset, std::min(page_bytes, array.bytes - offset),
              array.copy.as() + offset);
  stamp(array, offset).store(serial_, std::memory_order_release);
}

bool Snapshot::differs() const {
  for (const Array* array : arrays_) {
    for (std::uint64_t offset = 0; offset < array->bytes; offset += page_bytes) {
      if (stamp(*array, offset) == serial_ &&
          std::memcmp(array->copy.as() + offset, array->data + offset,
                      std::min(page_bytes, array->bytes - offset)) != 0)
        return true;
    }
  }
  return false;
}

void Snapshot::adopt() {
  for (const Array* array : arrays_) {
    for (std::uint64_t offset = 0; offset < array->bytes; offset += page_bytes) {
      if (stamp(*array, offset) != serial_) continue;
      std::copy_n(array->copy.as() + offset, std::min(page_bytes, array->bytes - offset),
                  array->data + offset);
    }
  }
}

}  // namespace warpbook::emulator
