/// @file
/// Device memory that a step borrows for one call.
#pragma once

#include <cuda_runtime.h>

#include <cstdint>

// It comes from the stream-ordered pool, so neither taking it nor giving it back waits for the GPU.
template <class T>
class Workspace {
 public:
  // If there is no room, data() is null, and cudaGetLastError() says so.
  explicit Workspace(size_t count, cudaStream_t stream = nullptr) : stream_(stream) {
    if (count == 0) return;
    keep_freed_memory();
    if (cudaMallocAsync(&data_, count * sizeof(T), stream_) != cudaSuccess) data_ = nullptr;
  }
  ~Workspace() {
    if (data_ != nullptr) cudaFreeAsync(data_, stream_);
  }
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  T* data() const { return data_; }

 private:
  // By default the pool returns its memory to the system at every synchronisation, and getting it
  // back takes longer than a small product. While a graph is being captured, the pool is not ours
  // to change.
  void keep_freed_memory() const {
    cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
    cudaStreamIsCapturing(stream_, &capture);
    if (capture != cudaStreamCaptureStatusNone) return;
    int device = 0;
    cudaMemPool_t pool = nullptr;
    std::uint64_t keep = UINT64_MAX;
    if (cudaGetDevice(&device) != cudaSuccess || cudaDeviceGetMemPool(&pool, device) != cudaSuccess)
      return;
    cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keep);
  }

  T* data_ = nullptr;
  cudaStream_t stream_;
};

// Of the current device. If there is none, the launch that follows reports it.
inline int device_attribute(cudaDeviceAttr which) {
  int device = 0;
  int value = 1;
  cudaGetDevice(&device);
  cudaDeviceGetAttribute(&value, which, device);
  return value;
}

inline int count_multiprocessors() { return device_attribute(cudaDevAttrMultiProcessorCount); }
