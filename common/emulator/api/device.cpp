// The runtime API's questions about the device.
#include "common/emulator/runtime/device.h"

#include <algorithm>
#include <cstring>
#include <optional>

#include "common/emulator/include/cuda_runtime_api.h"
#include "common/emulator/runtime/limits.h"
#include "common/emulator/trace/races.h"

using namespace warpbook;
using namespace warpbook::emulator;

namespace {

cudaDeviceProp properties_of_device() {
  cudaDeviceProp device{};
  std::strcpy(device.name, "Warpbook CPU emulator");
  device.major = 8;
  device.minor = 0;
  device.multiProcessorCount = 8;
  device.totalGlobalMem = GlobalMemory::capacity;
  device.totalConstMem = std::size_t{64} << 10;
  device.sharedMemPerBlock = default_shared_limit;
  device.sharedMemPerBlockOptin = opt_in_shared_limit;
  device.sharedMemPerMultiprocessor = opt_in_shared_limit + 1024;
  device.memPitch = max_grid[0];
  device.textureAlignment = 512;
  device.regsPerBlock = device.regsPerMultiprocessor = 1 << 16;
  device.warpSize = warp_lanes;
  device.maxThreadsPerBlock = max_block_threads;
  std::copy(max_block.begin(), max_block.end(), device.maxThreadsDim);
  std::copy(max_grid.begin(), max_grid.end(), device.maxGridSize);
  device.maxThreadsPerMultiProcessor = 2 * max_block_threads;
  device.maxBlocksPerMultiProcessor = 32;
  device.canMapHostMemory = device.unifiedAddressing = 1;
  device.managedMemory = device.concurrentManagedAccess = 1;
  return device;
}

std::optional<std::size_t> attribute_of(const cudaDeviceProp& device, cudaDeviceAttr attribute) {
  switch (attribute) {
    case cudaDevAttrMaxThreadsPerBlock: return device.maxThreadsPerBlock;
    case cudaDevAttrMaxBlockDimX: return device.maxThreadsDim[0];
    case cudaDevAttrMaxBlockDimY: return device.maxThreadsDim[1];
    case cudaDevAttrMaxBlockDimZ: return device.maxThreadsDim[2];
    case cudaDevAttrMaxGridDimX: return device.maxGridSize[0];
    case cudaDevAttrMaxGridDimY: return device.maxGridSize[1];
    case cudaDevAttrMaxGridDimZ: return device.maxGridSize[2];
    case cudaDevAttrMaxSharedMemoryPerBlock: return device.sharedMemPerBlock;
    case cudaDevAttrTotalConstantMemory: return device.totalConstMem;
    case cudaDevAttrWarpSize: return device.warpSize;
    case cudaDevAttrMaxRegistersPerBlock: return device.regsPerBlock;
    case cudaDevAttrMultiProcessorCount: return device.multiProcessorCount;
    case cudaDevAttrMaxThreadsPerMultiProcessor: return device.maxThreadsPerMultiProcessor;
    case cudaDevAttrComputeCapabilityMajor: return device.major;
    case cudaDevAttrComputeCapabilityMinor: return device.minor;
    case cudaDevAttrMaxSharedMemoryPerMultiprocessor: return device.sharedMemPerMultiprocessor;
    case cudaDevAttrMaxRegistersPerMultiprocessor: return device.regsPerMultiprocessor;
    case cudaDevAttrManagedMemory: return device.managedMemory;
    case cudaDevAttrConcurrentManagedAccess: return device.concurrentManagedAccess;
    case cudaDevAttrMaxSharedMemoryPerBlockOptin: return device.sharedMemPerBlockOptin;
    case cudaDevAttrMaxBlocksPerMultiprocessor: return device.maxBlocksPerMultiProcessor;
    case cudaDevAttrClockRate:
    case cudaDevAttrMemoryClockRate:
    case cudaDevAttrGlobalMemoryBusWidth:
    case cudaDevAttrL2CacheSize:
    case cudaDevAttrSingleToDoublePrecisionPerfRatio: return 0;
  }
  return std::nullopt;
}

template <class T>
cudaError_t answer(T* result, const T& value, int device = 0) {
  return Device::call([&](Device& /*device*/) {
    if (device != 0) return cudaErrorInvalidDevice;
    if (result == nullptr) return cudaErrorInvalidValue;
    *result = value;
    return cudaSuccess;
  });
}

cudaError_t fail_with(cudaError_t error) {
  return Device::call([&](Device& /*device*/) { return error; });
}

}  // namespace

cudaError_t cudaGetDeviceCount(int* count) { return answer(count, 1); }
cudaError_t cudaGetDevice(int* device) { return answer(device, 0); }
cudaError_t cudaDriverGetVersion(int* version) { return answer(version, CUDART_VERSION); }
cudaError_t cudaRuntimeGetVersion(int* version) { return answer(version, CUDART_VERSION); }
cudaError_t cudaDeviceSynchronize() { return fail_with(cudaSuccess); }

cudaError_t cudaSetDevice(int device) {
  return fail_with(device == 0 ? cudaSuccess : cudaErrorInvalidDevice);
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  return answer(properties, properties_of_device(), device);
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  const std::optional<std::size_t> known = attribute_of(properties_of_device(), attribute);
  return known ? answer(value, static_cast<int>(*known), device) : fail_with(cudaErrorInvalidValue);
}

cudaError_t cudaDeviceReset() {
  Device::manage([](Device& device) {
    device.memory.release_all();
    device.shared_opt_ins.clear();
    device.sticky_error = Device::last_error() = cudaSuccess;
  });
  return cudaSuccess;
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
  return Device::call([&](Device& device) {
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) return cudaSuccess;
    if (static_cast<std::size_t>(value) > opt_in_shared_limit) return cudaErrorInvalidValue;
    device.shared_opt_ins[kernel] = value;
    return cudaSuccess;
  });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* /*kernel*/,
                                                          int threads, size_t shared_bytes) {
  if (threads <= 0) return fail_with(cudaErrorInvalidValue);
  // Only nvcc knows a kernel's registers, so they set no limit here.
  const cudaDeviceProp device = properties_of_device();
  const int by_shared = static_cast<int>(device.sharedMemPerMultiprocessor / (shared_bytes + 1024));
  return answer(blocks, std::min({device.maxThreadsPerMultiProcessor / threads, by_shared,
                                  device.maxBlocksPerMultiProcessor}));
}
