/// @file
/// Address space that costs nothing until it is touched.
#pragma once

#include <fmt/format.h>
#include <sys/mman.h>

#include <cstddef>
#include <memory>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/emulator/trace/image.h"

namespace warpbook::emulator {

/// Zero-filled pages.
class Pages {
 public:
  Pages() = default;

  explicit Pages(std::size_t bytes, int protection = PROT_READ | PROT_WRITE) {
    void* start = mmap(nullptr, bytes, protection, flags, -1, 0);
    if (start == MAP_FAILED) {
      throw UsageError(fmt::format(
          "the emulator cannot reserve {} of address space. It uses little of that, so lift any "
          "limit on virtual memory: ulimit -v unlimited",
          byte_size(static_cast<double>(bytes))));
    }
    start_ = {static_cast<std::byte*>(start), Unmap{bytes}};
  }

  [[nodiscard]] std::byte* data() const { return start_.get(); }
  [[nodiscard]] AddressRange range() const {
    return {address_of(data()), start_.get_deleter().bytes};
  }

  static void protect(AddressRange part, int protection) {
    mprotect(pointer_to(part.start), part.bytes, protection);
  }

  /// Gives the memory behind `part` back to the system.
  static void discard(AddressRange part) {
    madvise(pointer_to(part.start), part.bytes, MADV_DONTNEED);
  }

 private:
  static constexpr int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;

  struct Unmap {
    std::size_t bytes;
    void operator()(std::byte* start) const { munmap(start, bytes); }
  };

  std::unique_ptr<std::byte, Unmap> start_{nullptr, Unmap{0}};
};

}  // namespace warpbook::emulator
