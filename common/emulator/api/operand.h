/// @file
/// The checks that every API call makes on the memory that it is given.
#pragma once

#include <string_view>

#include "common/emulator/runtime/device.h"

namespace warpbook::emulator {

enum class Side { host, device, either };

/// Memory that a call reads or writes.
struct Operand {
  std::string_view role;  ///< "destination of the copy".
  const void* start;
  std::size_t bytes;
  Side side;
};

/// Reports an operand that is null, freed, too short or on the wrong side, and returns the error.
cudaError_t check_operand(Device& device, const Operand& operand);

/// Notes that these bytes now have values: those of `source`, if that is given.
void mark_written(Device& device, const void* start, std::size_t bytes,
                  const void* source = nullptr);

}  // namespace warpbook::emulator
