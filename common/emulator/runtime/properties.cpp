// The runtime API's questions about the device, and its calls on the device as a whole.
#include <algorithm>
#include <map>

#include "common/emulator/machine/limits.h"
#include "common/emulator/runtime/streams.h"

using namespace warpbook::emulator;
using namespace warpbook::emulator::runtime;

namespace {

cudaDeviceProp properties_of_device() {
  cudaDeviceProp device{};
  std::strcpy(device.name, "Warpbook CPU emulator");
  const Capacity room = capacity();
  device.major = room.capability / 10;
  device.minor = room.capability % 10;
  device.multiProcessorCount = multiprocessors();
  device.totalGlobalMem = device_bytes;
  device.totalConstMem = size_t{64} << 10;
  device.sharedMemPerBlock = default_shared_limit;
  device.sharedMemPerBlockOptin = room.block_shared_bytes;
  device.reservedSharedMemPerBlock = room.reserved_bytes;
  device.sharedMemPerMultiprocessor = room.block_shared_bytes + room.reserved_bytes;
  device.memPitch = max_grid[0];
  device.textureAlignment = 512;
  device.texturePitchAlignment = 32;
  device.regsPerBlock = device.regsPerMultiprocessor = 1 << 16;
  device.warpSize = warpbook::warp_lanes;
  device.maxThreadsPerBlock = max_block_threads;
  std::copy(max_block.begin(), max_block.end(), device.maxThreadsDim);
  std::copy(max_grid.begin(), max_grid.end(), device.maxGridSize);
  device.maxThreadsPerMultiProcessor = static_cast<int>(room.threads);
  device.maxBlocksPerMultiProcessor = static_cast<int>(room.blocks);
  device.canMapHostMemory = device.unifiedAddressing = device.managedMemory =
      device.concurrentManagedAccess = 1;
  device.concurrentKernels = device.streamPrioritiesSupported = 1;
  device.asyncEngineCount = 2;
  device.cooperativeLaunch = device.memoryPoolsSupported = 1;
  return device;
}

/// The device has no clock, no bus, no cache and no other feature.
size_t attribute_of(const cudaDeviceProp& device, cudaDeviceAttr attribute) {
  switch (attribute) {
    case cudaDevAttrMaxThreadsPerBlock: return device.maxThreadsPerBlock;
    case cudaDevAttrMaxBlockDimX: return device.maxThreadsDim[0];
    case cudaDevAttrMaxBlockDimY: return device.maxThreadsDim[1];
    case cudaDevAttrMaxBlockDimZ: return device.maxThreadsDim[2];
    case cudaDevAttrMaxGridDimX: return device.maxGridSize[0];
    case cudaDevAttrMaxGridDimY: return device.maxGridSize[1];
    case cudaDevAttrMaxGridDimZ: return device.maxGridSize[2];
    case cudaDevAttrMaxSharedMemoryPerBlock: return device.sharedMemPerBlock;
    case cudaDevAttrMaxSharedMemoryPerBlockOptin: return device.sharedMemPerBlockOptin;
    case cudaDevAttrReservedSharedMemoryPerBlock: return device.reservedSharedMemPerBlock;
    case cudaDevAttrTotalConstantMemory: return device.totalConstMem;
    case cudaDevAttrWarpSize: return device.warpSize;
    case cudaDevAttrMaxPitch: return device.memPitch;
    case cudaDevAttrTextureAlignment: return device.textureAlignment;
    case cudaDevAttrTexturePitchAlignment: return device.texturePitchAlignment;
    case cudaDevAttrMaxRegistersPerBlock: return device.regsPerBlock;
    case cudaDevAttrMultiProcessorCount: return device.multiProcessorCount;
    case cudaDevAttrMaxThreadsPerMultiProcessor: return device.maxThreadsPerMultiProcessor;
    case cudaDevAttrMaxSharedMemoryPerMultiprocessor: return device.sharedMemPerMultiprocessor;
    case cudaDevAttrMaxRegistersPerMultiprocessor: return device.regsPerMultiprocessor;
    case cudaDevAttrMaxBlocksPerMultiprocessor: return device.maxBlocksPerMultiProcessor;
    case cudaDevAttrComputeCapabilityMajor: return device.major;
    case cudaDevAttrComputeCapabilityMinor: return device.minor;
    case cudaDevAttrAsyncEngineCount: return device.asyncEngineCount;
    case cudaDevAttrConcurrentKernels:
    case cudaDevAttrGpuOverlap:
    case cudaDevAttrStreamPrioritiesSupported:
    case cudaDevAttrCanMapHostMemory:
    case cudaDevAttrUnifiedAddressing:
    case cudaDevAttrManagedMemory:
    case cudaDevAttrConcurrentManagedAccess:
    case cudaDevAttrCooperativeLaunch:
    case cudaDevAttrMemoryPoolsSupported: return 1;
    default: return 0;
  }
}

cudaError_t set_peer_access(int peer, bool is_allowed) {
  const auto number = static_cast<protocol::Number>(peer);
  if (const cudaError_t error = check_device(number == current_device() ? -1 : peer)) return error;
  return ask_from_here(protocol::SetPeerAccess{number, is_allowed ? 1U : 0U}).error;
}

/// The device has none of these limits, so it only remembers them.
struct Limits {
  std::map<cudaLimit, size_t> values{{cudaLimitStackSize, 1024},
                                     {cudaLimitPrintfFifoSize, 1 << 20},
                                     {cudaLimitMallocHeapSize, 8 << 20}};
};

}  // namespace

cudaError_t runtime::check_device(int device) {
  return finish(device >= 0 && device < devices ? cudaSuccess : cudaErrorInvalidDevice);
}

cudaError_t cudaGetDeviceCount(int* count) { return give(count, devices); }
cudaError_t cudaGetDevice(int* device) { return give(device, static_cast<int>(current_device())); }
cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* /*wanted*/) {
  return give(device, 0);
}
cudaError_t cudaDriverGetVersion(int* version) { return give(version, CUDART_VERSION); }
cudaError_t cudaRuntimeGetVersion(int* version) { return give(version, CUDART_VERSION); }
cudaError_t cudaSetDevice(int device) {
  const cudaError_t error = check_device(device);
  if (error == cudaSuccess) current_device() = device;
  return error;
}

cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer) {
  for (const int either : {device, peer}) {
    if (const cudaError_t error = check_device(either)) return error;
  }
  return give(can, device != peer ? 1 : 0);
}
cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned /*flags*/) {
  return set_peer_access(peer, true);
}
cudaError_t cudaDeviceDisablePeerAccess(int peer) { return set_peer_access(peer, false); }

// These change only the time that calls take.
cudaError_t cudaSetDeviceFlags(unsigned /*flags*/) { return finish(); }
cudaError_t cudaCtxResetPersistingL2Cache() { return finish(); }
cudaError_t cudaStreamSetAttribute(cudaStream_t /*stream*/, cudaStreamAttrID /*attribute*/,
                                   const cudaStreamAttrValue* hint) {
  return finish(hint == nullptr ? cudaErrorInvalidValue : cudaSuccess);
}
cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache /*preference*/) { return finish(); }
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig /*banks*/) { return finish(); }
cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* banks) {
  return give(banks, cudaSharedMemBankSizeFourByte);
}
cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* preference) {
  return give(preference, cudaFuncCachePreferNone);
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  const auto lock = lock_tables();
  return give(&lasting<Limits>().values[limit], value);
}
cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  const auto lock = lock_tables();
  return give(value, lasting<Limits>().values[limit]);
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  if (const cudaError_t error = check_device(device)) return error;
  return give(properties, properties_of_device());
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  if (const cudaError_t error = check_device(device)) return error;
  if (attribute < 1 || attribute >= cudaDevAttrMax) return finish(cudaErrorInvalidValue);
  return give(value, static_cast<int>(attribute_of(properties_of_device(), attribute)));
}

cudaError_t cudaDeviceSynchronize() {
  if (const cudaError_t error = check_not_capturing("cudaDeviceSynchronize")) return error;
  flush_printed();
  return ask({protocol::Synchronize{}, {}, {}, current_device()}).error;
}

cudaError_t cudaDeviceReset() {
  flush_printed();
  return last_error() = ask_from_here(protocol::Reset{}).error;
}
