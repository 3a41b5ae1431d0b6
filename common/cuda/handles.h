/// @file
/// Streams, events and cuBLAS handles that destroy themselves.
#pragma once

#include <utility>

#include "common/cuda/check.h"

namespace warpbook {

/// Owns one handle, and converts to it wherever CUDA wants one.
template <class Handle, auto Create, auto Destroy>
class Owned {
 public:
  explicit Owned(CallSite site = CallSite::here()) { check(Create(&handle_), site); }
  ~Owned() {
    if (handle_ != nullptr) Destroy(handle_);
  }
  Owned(Owned&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  Owned& operator=(Owned&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }

  operator Handle() const { return handle_; }

 private:
  Handle handle_ = nullptr;
};

/// cudaEventCreate is overloaded, so it cannot be a template argument itself.
inline cudaError_t create_event(cudaEvent_t* event) { return cudaEventCreate(event); }

using Stream = Owned<cudaStream_t, cudaStreamCreate, cudaStreamDestroy>;
using Event = Owned<cudaEvent_t, create_event, cudaEventDestroy>;
using BlasHandle = Owned<cublasHandle_t, cublasCreate, cublasDestroy>;

/// One handle for the whole program. Making one takes far longer than most calls that use it.
inline cublasHandle_t blas() {
  // Never destroyed: the runtime may shut down before static objects do.
  static const auto* const handle = new BlasHandle;
  return *handle;
}

}  // namespace warpbook
