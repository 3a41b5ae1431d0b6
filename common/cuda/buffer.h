/// @file
/// Device memory that frees itself.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "common/cuda/check.h"

namespace warpbook {

/// An array in device memory. It starts uninitialised, and can be moved but not copied.
template <class T>
class DeviceBuffer {
 public:
  explicit DeviceBuffer(std::size_t size, CallSite site = CallSite::here()) : size_(size) {
    void* start = nullptr;
    check(cudaMalloc(&start, bytes()), site);
    start_.reset(static_cast<T*>(start));
  }

  /// A copy of `values`.
  explicit DeviceBuffer(std::span<const T> values, CallSite site = CallSite::here())
      : DeviceBuffer(values.size(), site) {
    check(cudaMemcpy(data(), values.data(), bytes(), cudaMemcpyHostToDevice), site);
  }

  [[nodiscard]] T* data() const { return start_.get(); }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t bytes() const { return size_ * sizeof(T); }

  /// Waits for earlier work, and copies the array to the host.
  [[nodiscard]] std::vector<T> download(CallSite site = CallSite::here()) const {
    std::vector<T> values(size_);
    check(cudaMemcpy(values.data(), data(), bytes(), cudaMemcpyDeviceToHost), site);
    return values;
  }

 private:
  struct Free {
    // A destructor cannot report an error, and the next checked call will.
    void operator()(T* start) const { cudaFree(start); }
  };

  std::size_t size_;
  std::unique_ptr<T, Free> start_;
};

}  // namespace warpbook
