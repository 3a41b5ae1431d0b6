/// @file
/// Streams, events and cuBLAS handles that destroy themselves.
#pragma once

#include <utility>

#include "common/cuda/check.h"

namespace warpbook {

inline cudaError_t create_handle(cudaStream_t* stream) { return cudaStreamCreate(stream); }
inline cudaError_t create_handle(cudaEvent_t* event) { return cudaEventCreate(event); }
inline cublasStatus_t create_handle(cublasHandle_t* handle) { return cublasCreate(handle); }

inline void destroy_handle(cudaStream_t stream) { cudaStreamDestroy(stream); }
inline void destroy_handle(cudaEvent_t event) { cudaEventDestroy(event); }
inline void destroy_handle(cublasHandle_t handle) { cublasDestroy(handle); }

/// Owns one handle, and converts to it wherever CUDA wants one.
template <class Handle>
class Owned {
 public:
  explicit Owned(CallSite site = CallSite::here()) { check(create_handle(&handle_), site); }
  ~Owned() {
    if (handle_ != nullptr) destroy_handle(handle_);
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

using Stream = Owned<cudaStream_t>;
using Event = Owned<cudaEvent_t>;
using BlasHandle = Owned<cublasHandle_t>;

/// One handle for the whole program. Making one takes far longer than most calls that use it.
inline cublasHandle_t blas() {
  // Never destroyed: the runtime may shut down before static objects do.
  static const auto* const handle = new BlasHandle;
  return *handle;
}

}  // namespace warpbook
