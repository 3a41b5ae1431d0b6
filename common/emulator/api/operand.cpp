#include "common/emulator/api/operand.h"

#include <cstring>

namespace warpbook::emulator {

cudaError_t check_operand(Device& device, const Operand& operand) {
  const auto refuse = [&](const std::string& problem, const char* advice) {
    return device.refuse(fmt::format("The {} {}.", operand.role, problem), advice);
  };
  constexpr const char* check_direction =
      "The destination comes first, then the source. Check both, and the direction.";
  const Array* array = device.memory.find(address_of(operand.start));
  if (operand.start == nullptr) {
    return refuse("is a null pointer", "Check that it was allocated, and that this succeeded.");
  }
  if (array == nullptr) {
    return operand.side == Side::device
               ? refuse("must be device memory, but is host memory", check_direction)
               : cudaSuccess;
  }
  if (array->is_freed()) return refuse("has been freed", "Free a buffer after its last use.");
  if (operand.side == Side::host && array->space == Space::device) {
    return refuse("must be host memory, but is device memory", check_direction);
  }
  if (!covers(array->allocated, address_of(operand.start), operand.bytes)) {
    return refuse(
        fmt::format("needs {} from byte {} of {}, which has {}", count_of(operand.bytes, "byte"),
                    array->offset_of(address_of(operand.start)), array->name,
                    count_of(array->usable.bytes, "byte")),
        "Sizes are in bytes, both here and in cudaMalloc: count * sizeof(float).");
  }
  return cudaSuccess;
}

void mark_written(Device& device, const void* start, std::size_t bytes, const void* source) {
  const auto flags_of = [&](const void* pointer) {
    const Array* array = device.memory.find(address_of(pointer));
    return array == nullptr ? nullptr : array->written_flags(address_of(pointer));
  };
  std::byte* const flags = flags_of(start);
  if (flags == nullptr) return;
  if (const std::byte* source_flags = flags_of(source)) {
    std::memmove(flags, source_flags, bytes);
  } else {
    std::memset(flags, 1, bytes);
  }
}

}  // namespace warpbook::emulator
