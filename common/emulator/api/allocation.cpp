// The runtime API's allocations.
#include "common/emulator/include/cuda_runtime_api.h"
#include "common/emulator/runtime/device.h"

using namespace warpbook;
using namespace warpbook::emulator;

namespace {

cudaError_t allocate(void** pointer, Space space, std::size_t bytes) {
  return Device::call([&](Device& device) {
    if (pointer == nullptr) return cudaErrorInvalidValue;
    const Array* array = bytes == 0 ? nullptr : device.memory.allocate(space, bytes);
    *pointer = array == nullptr ? nullptr : pointer_to(array->allocated.start);
    if (array != nullptr || bytes == 0) return cudaSuccess;
    device.note(fmt::format("An allocation of {} failed: the emulated device has {} in all.",
                            byte_size(static_cast<double>(bytes)),
                            byte_size(GlobalMemory::capacity)));
    return cudaErrorMemoryAllocation;
  });
}

cudaError_t release(void* pointer, bool pinned) {
  return Device::call([&](Device& device) {
    if (pointer == nullptr) return cudaSuccess;
    const char* const function = pinned ? "cudaFreeHost" : "cudaFree";
    Array* array = device.memory.find(address_of(pointer));
    if (array == nullptr || array->space > Space::pinned ||
        (array->space == Space::pinned) != pinned ||
        array->allocated.start != address_of(pointer)) {
      return device.refuse(
          fmt::format("{} is given a pointer that {} did not return.", function,
                      pinned ? "cudaMallocHost" : "cudaMalloc"),
          "Free each allocation with the function that matches the one that made it.");
    }
    if (array->is_freed()) {
      return device.refuse(fmt::format("{} is given {} a second time.", function, array->name),
                           "Free each allocation once.");
    }
    device.memory.release(*array);
    return cudaSuccess;
  });
}

cudaMemoryType memory_type(const Array* array) {
  if (array == nullptr || array->is_freed()) return cudaMemoryTypeUnregistered;
  if (array->space == Space::pinned) return cudaMemoryTypeHost;
  return array->space == Space::managed ? cudaMemoryTypeManaged : cudaMemoryTypeDevice;
}

}  // namespace

cudaError_t cudaMalloc(void** pointer, size_t bytes) {
  return allocate(pointer, Space::device, bytes);
}

cudaError_t cudaMallocAsync(void** pointer, size_t bytes, cudaStream_t /*stream*/) {
  return cudaMalloc(pointer, bytes);
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t* pool, int device) {
  static int the_pool = 0;
  *pool = reinterpret_cast<cudaMemPool_t>(&the_pool);
  return cudaSetDevice(device);
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int device) {
  return cudaDeviceGetMemPool(pool, device);
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t /*pool*/, cudaMemPoolAttr /*attribute*/,
                                    void* /*value*/) {
  return cudaSuccess;  // How much freed memory a pool keeps changes only the time that calls take.
}

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
  constexpr std::size_t row_alignment = 512;
  *pitch = (width + row_alignment - 1) / row_alignment * row_alignment;
  return cudaMalloc(pointer, *pitch * height);
}

cudaError_t cudaMallocManaged(void** pointer, size_t bytes, unsigned /*flags*/) {
  return allocate(pointer, Space::managed, bytes);
}

cudaError_t cudaMallocHost(void** pointer, size_t bytes) {
  return allocate(pointer, Space::pinned, bytes);
}

cudaError_t cudaHostAlloc(void** pointer, size_t bytes, unsigned /*flags*/) {
  return cudaMallocHost(pointer, bytes);
}

cudaError_t cudaHostGetDevicePointer(void** device, void* host, unsigned /*flags*/) {
  return Device::call([&](Device& emulated) {
    *device = host;
    const bool pinned = memory_type(emulated.memory.find(address_of(host))) == cudaMemoryTypeHost;
    return pinned ? cudaSuccess : cudaErrorInvalidValue;
  });
}

cudaError_t cudaFree(void* pointer) { return release(pointer, false); }
cudaError_t cudaFreeAsync(void* pointer, cudaStream_t /*stream*/) { return cudaFree(pointer); }
cudaError_t cudaFreeHost(void* pointer) { return release(pointer, true); }

cudaError_t cudaMemGetInfo(size_t* free, size_t* total) {
  return Device::call([&](Device& device) {
    *total = GlobalMemory::capacity;
    *free = *total - device.memory.bytes_in_use();
    return cudaSuccess;
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  return Device::call([&](Device& device) {
    const cudaMemoryType type = memory_type(device.memory.find(address_of(pointer)));
    void* const address = const_cast<void*>(pointer);
    *attributes = {type, 0, type == cudaMemoryTypeUnregistered ? nullptr : address,
                   type == cudaMemoryTypeDevice ? nullptr : address};
    return cudaSuccess;
  });
}

cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t /*bytes*/, int /*device*/,
                                 cudaStream_t /*stream*/) {
  return Device::call([&](Device& device) {
    const cudaMemoryType type = memory_type(device.memory.find(address_of(pointer)));
    return type == cudaMemoryTypeManaged ? cudaSuccess : cudaErrorInvalidValue;
  });
}
