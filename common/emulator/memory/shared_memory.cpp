#include "common/emulator/memory/shared_memory.h"

#include <algorithm>
#include <cstring>
#include <tuple>

namespace warpbook::emulator {

SharedMemory::SharedMemory() : pages_(max_slots * slot_bytes) {
  add(Space::dynamic_shared, {"dynamic_shared", {}, slot_bytes - gap_before, {}, {}});
}

void* SharedMemory::add(Space space, const Declaration& declaration) {
  if (arrays_.size() == max_slots) {
    throw UsageError(fmt::format("the emulator has room for {} __shared__ variables.", max_slots));
  }
  std::byte* const start = pages_.data() + arrays_.size() * slot_bytes + gap_before;
  arrays_.push_back(std::make_unique<Array>(space, declaration, address_of(start)));
  arrays_.back()->written = Pages(declaration.bytes);
  return start;
}

void* SharedMemory::declare_static(const Declaration& declaration) {
  return add(Space::static_shared, declaration);
}

void* SharedMemory::declare_dynamic(const Declaration& declaration) {
  dynamic_declarations_.push_back(declaration);
  return pointer_to(arrays_[0]->usable.start);
}

void SharedMemory::begin_launch(std::size_t dynamic_bytes) {
  arrays_[0]->usable.bytes = arrays_[0]->allocated.bytes = dynamic_bytes;
}

void SharedMemory::name_dynamic(Place kernel) {
  // The first declaration inside the kernel, or else the nearest one above it.
  const auto remoteness = [&](const Declaration& declaration) {
    const int distance = declaration.place.line - kernel.line;
    return std::tuple(std::strcmp(declaration.place.file, kernel.file) != 0, distance < 0,
                      std::abs(distance));
  };
  const auto nearest = std::min_element(
      dynamic_declarations_.rbegin(), dynamic_declarations_.rend(),
      [&](const auto& left, const auto& right) { return remoteness(left) < remoteness(right); });
  if (nearest == dynamic_declarations_.rend()) return;
  arrays_[0]->name = nearest->name;
  arrays_[0]->element = nearest->element;
  arrays_[0]->declared_at = nearest->place;
}

void SharedMemory::scramble(Array& array) {
  // All ones is a NaN in every floating-point format.
  std::memset(pointer_to(array.allocated.start), 0xFF, array.allocated.bytes);
  std::memset(array.written.data(), 0, array.allocated.bytes);
}

}  // namespace warpbook::emulator
