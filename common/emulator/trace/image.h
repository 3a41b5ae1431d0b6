/// @file
/// Where the running executable lies in memory.
#pragma once

#include <cstddef>
#include <cstdint>

namespace warpbook::emulator {

struct AddressRange {
  std::uintptr_t start = 0;
  std::size_t bytes = 0;

  [[nodiscard]] bool contains(std::uintptr_t address) const { return address - start < bytes; }
};

inline std::uintptr_t address_of(const volatile void* pointer) {
  return reinterpret_cast<std::uintptr_t>(pointer);
}

inline std::byte* pointer_to(std::uintptr_t address) {
  return reinterpret_cast<std::byte*>(address);  // NOLINT(performance-no-int-to-ptr)
}

struct Image {
  std::uintptr_t load_offset = 0;  ///< What the loader added to the addresses in the file.
  AddressRange whole;
  AddressRange variables;      ///< The writable part.
  AddressRange thread_locals;  ///< Those of the thread that asked.
};

Image find_image();

}  // namespace warpbook::emulator
