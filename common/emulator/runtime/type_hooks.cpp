// Two of UndefinedBehaviorSanitizer's checks see what an address alone cannot show: `tile[0][40]`
// in a tile 32 wide, and a read of one field through a misaligned `float4*`.
#include <cstring>

#include "common/base/files.h"
#include "common/emulator/checks/memory_faults.h"
#include "common/emulator/runtime/multiprocessor.h"

namespace warpbook::emulator {
namespace {

// The sanitizer's own records.

struct SourcePosition {
  const char* file;
  std::uint32_t line;
  std::uint32_t column;
};

struct TypeDescriptor {
  std::uint16_t kind;
  std::uint16_t info;  ///< Of an integer: its sign in bit 0, and log2 of its bits above that.
  char name;           ///< The first of a string, in quotes.
};

struct SubscriptCheck {
  SourcePosition position;
  const TypeDescriptor* array_type;
  const TypeDescriptor* index_type;
};

struct AlignmentCheck {
  SourcePosition position;
  const TypeDescriptor* type;
  std::uint8_t log_alignment;
};

std::int64_t index_value(const TypeDescriptor& type, std::uintptr_t bits) {
  const int unused = std::max(0, 64 - (1 << (type.info >> 1)));
  const bool is_signed = (type.info & 1) != 0;
  return is_signed ? static_cast<std::int64_t>(bits << unused) >> unused
                   : static_cast<std::int64_t>(bits);
}

/// The shared array that is subscripted last at or before a position in the source.
const Array* shared_array_at(const Block& block, const SourcePosition& position,
                             std::string_view type) {
  const std::string line = source_line(position.file, static_cast<int>(position.line));
  const Array* nearest = nullptr;
  std::size_t nearest_column = 0;
  for (const auto& array : block.shared.arrays()) {
    const std::size_t column = line.rfind(array->name + "[", position.column);
    const bool fits = std::any_of(array->extents.begin(), array->extents.end(), [&](auto extent) {
      return contains(type, fmt::format("[{}]", extent));
    });
    // Of two arrays with one name, the one that this block has used is meant.
    const bool is_better = column > nearest_column || nearest == nullptr ||
                           (column == nearest_column && array->last_block >= nearest->last_block);
    if (column == std::string::npos || !fits || !is_better) continue;
    nearest = array.get();
    nearest_column = column;
  }
  return nearest;
}

}  // namespace

// The compiler chooses these names.
// NOLINTBEGIN(bugprone-reserved-identifier)

extern "C" void __ubsan_handle_out_of_bounds(void* data, void* index) {
  if (observed_lane == nullptr) return;
  const Caller from = caller();
  const InRuntime in_runtime;
  Lane& lane = in_runtime.lane();
  Block& block = lane.multiprocessor->block();
  const Scene scene{block, lane, lane.calls.site_of(from, block.sites)};
  if (!block.is_news(scene.site)) return;

  const auto& check = *static_cast<const SubscriptCheck*>(data);
  std::string type = &check.array_type->name;
  std::erase(type, '\'');
  const Array* array = shared_array_at(block, check.position, type);
  Finding finding =
      bad_subscript(scene, array, type, index_value(*check.index_type, address_of(index)));
  // Beyond a local array lies the lane's own stack, so it cannot go on.
  if (array == nullptr) block.abandon(lane, std::move(finding), cudaErrorIllegalAddress);
  block.launch->add(std::move(finding));
}

extern "C" void __ubsan_handle_type_mismatch_v1(void* data, void* pointer) {
  if (observed_lane == nullptr) return;
  const Caller from = caller();
  const InRuntime in_runtime;
  Lane& lane = in_runtime.lane();
  Block& block = lane.multiprocessor->block();
  const Array* array = block.shared.find(address_of(pointer));
  if (array == nullptr) array = block.launch->memory.find(address_of(pointer));
  // A local array lives in registers on a GPU, where alignment has no meaning.
  if (array == nullptr) return;

  const Scene scene{block, lane, lane.calls.site_of(from, block.sites)};
  const std::size_t alignment = std::size_t{1} << static_cast<AlignmentCheck*>(data)->log_alignment;
  block.abandon(lane, misaligned(scene, *array, address_of(pointer), alignment),
                cudaErrorMisalignedAddress);
}

// NOLINTEND(bugprone-reserved-identifier)

}  // namespace warpbook::emulator
