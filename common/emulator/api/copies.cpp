// The runtime API's copies and fills.
#include <cstring>

#include "common/emulator/api/operand.h"
#include "common/emulator/include/cuda_runtime_api.h"

using namespace warpbook::emulator;

namespace {

Side side_of(cudaMemcpyKind kind, cudaMemcpyKind one_way_kind) {
  if (kind == cudaMemcpyDefault) return Side::either;
  return kind == one_way_kind || kind == cudaMemcpyDeviceToDevice ? Side::device : Side::host;
}

cudaError_t check_symbol(const void* symbol) {
  return Device::call([&](Device& device) {
    const Array* array = device.memory.find(address_of(symbol));
    if (array != nullptr && array->declared_at.file != nullptr) return cudaSuccess;
    return device.refuse("The symbol is not a __device__ or __constant__ variable.",
                         "Pass the variable itself: no & before it, and no quotes around it.",
                         cudaErrorInvalidSymbol);
  });
}

}  // namespace

cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                         size_t width, size_t height, cudaMemcpyKind kind) {
  return Device::call([&](Device& device) {
    if (static_cast<unsigned>(kind) > cudaMemcpyDefault) return cudaErrorInvalidMemcpyDirection;
    if (width == 0 || height == 0) return cudaSuccess;
    if (width > to_pitch || width > from_pitch) return cudaErrorInvalidPitchValue;
    for (const Operand& operand :
         {Operand{"destination of the copy", to, to_pitch * (height - 1) + width,
                  side_of(kind, cudaMemcpyHostToDevice)},
          Operand{"source of the copy", from, from_pitch * (height - 1) + width,
                  side_of(kind, cudaMemcpyDeviceToHost)}}) {
      if (const cudaError_t error = check_operand(device, operand)) return error;
    }
    const GlobalMemory::Unlock unlock(device.memory);
    for (std::size_t row = 0; row < height; ++row) {
      void* const to_row = static_cast<std::byte*>(to) + row * to_pitch;
      const void* const from_row = static_cast<const std::byte*>(from) + row * from_pitch;
      std::memmove(to_row, from_row, width);
      mark_written(device, to_row, width, from_row);
    }
    return cudaSuccess;
  });
}

cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                              size_t width, size_t height, cudaMemcpyKind kind,
                              cudaStream_t /*stream*/) {
  return cudaMemcpy2D(to, to_pitch, from, from_pitch, width, height, kind);
}

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return cudaMemcpy2D(to, bytes, from, bytes, bytes, 1, kind);
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t /*stream*/) {
  return cudaMemcpy(to, from, bytes, kind);
}

cudaError_t cudaGetSymbolAddress(void** pointer, const void* symbol) {
  *pointer = const_cast<void*>(symbol);
  return check_symbol(symbol);
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset,
                               cudaMemcpyKind kind) {
  if (const cudaError_t error = check_symbol(symbol)) return error;
  return cudaMemcpy(pointer_to(address_of(symbol) + offset), from, bytes, kind);
}

cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset,
                                 cudaMemcpyKind kind) {
  if (const cudaError_t error = check_symbol(symbol)) return error;
  return cudaMemcpy(to, pointer_to(address_of(symbol) + offset), bytes, kind);
}

cudaError_t cudaMemset(void* pointer, int value, size_t bytes) {
  return Device::call([&](Device& device) {
    if (bytes == 0) return cudaSuccess;
    const Operand target{"target of cudaMemset", pointer, bytes, Side::device};
    if (const cudaError_t error = check_operand(device, target)) return error;
    const GlobalMemory::Unlock unlock(device.memory);
    std::memset(pointer, value, bytes);
    mark_written(device, pointer, bytes);
    return cudaSuccess;
  });
}

cudaError_t cudaMemsetAsync(void* pointer, int value, size_t bytes, cudaStream_t /*stream*/) {
  return cudaMemset(pointer, value, bytes);
}
