#include "common/emulator/memory/global_memory.h"

#include <algorithm>

#include "common/emulator/trace/source_lines.h"

namespace warpbook::emulator {

GlobalMemory::Unlock::Unlock(GlobalMemory& memory) : memory_(memory) {
  if (memory_.unlocks_++ == 0) Pages::protect(memory_.half(0), PROT_READ | PROT_WRITE);
}

GlobalMemory::Unlock::~Unlock() {
  if (--memory_.unlocks_ == 0) Pages::protect(memory_.half(0), PROT_NONE);
}

GlobalMemory::GlobalMemory()
    : pages_(2 * granules_per_half * granule, PROT_NONE), owners_(2 * granules_per_half) {
  Pages::protect(half(1), PROT_READ | PROT_WRITE);
}

AddressRange GlobalMemory::half(std::size_t index) const {
  const std::size_t bytes = granules_per_half * granule;
  return {pages_.range().start + index * bytes, bytes};
}

Array* GlobalMemory::allocate(Space space, std::size_t bytes) {
  if (bytes > capacity - bytes_in_use_) return nullptr;
  // One granule before it, and after it a gap as large as itself.
  const std::size_t needed = 2 * bytes / granule + 3;
  const std::size_t side = space == Space::device ? 0 : 1;
  const auto owners = owners_.begin() + static_cast<std::ptrdiff_t>(side * granules_per_half);

  std::size_t& next = next_granule_.at(side);
  std::size_t vacant = 0;
  for (std::size_t tried = 0; vacant < needed; ++tried) {
    if (tried > 2 * granules_per_half) return nullptr;
    if (next == granules_per_half) next = vacant = 0;
    const auto& owner = owners[static_cast<std::ptrdiff_t>(next++)];
    vacant = owner == nullptr || owner->is_freed() ? vacant + 1 : 0;
  }

  const auto array = std::make_shared<Array>();
  array->space = space;
  array->usable = array->allocated = {half(side).start + (next - needed + 1) * granule, bytes};
  array->name = fmt::format("allocation_{}", ++allocations_);
  array->allocated_at = host_backtrace();
  // The host's writes to managed memory go unseen, so only device memory can be tracked.
  if (space == Space::device) array->written = Pages(bytes);
  std::fill_n(owners + static_cast<std::ptrdiff_t>(next - needed), needed, array);
  bytes_in_use_ += bytes;
  return array.get();
}

void GlobalMemory::release(Array& array) {
  Pages::discard({array.allocated.start - granule, 2 * (array.allocated.bytes + granule)});
  bytes_in_use_ -= array.allocated.bytes;
  array.usable.bytes = array.allocated.bytes = 0;
  array.written = {};
  array.freed_at = host_backtrace();
}

void GlobalMemory::release_all() {
  for (const auto& owner : owners_) {
    if (owner != nullptr && !owner->is_freed()) release(*owner);
  }
}

Array* GlobalMemory::find_variable(std::uintptr_t address) {
  const auto variable = std::find_if(variables_.begin(), variables_.end(), [&](const Array& array) {
    return array.allocated.contains(address);
  });
  return variable == variables_.end() ? nullptr : &*variable;
}

}  // namespace warpbook::emulator
