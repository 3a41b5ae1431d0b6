// The runtime API's streams and events. Work runs at once, in the order issued, which is one of
// the orders that streams allow.
#include <chrono>
#include <map>
#include <memory>
#include <optional>

#include "common/emulator/include/cuda_runtime_api.h"
#include "common/emulator/runtime/device.h"

using warpbook::emulator::Device;

struct CUstream_st {};

struct CUevent_st {
  bool keeps_time = true;
  std::optional<std::chrono::steady_clock::time_point> recorded;
};

namespace {

/// The handles of one kind that have been created and not yet destroyed.
template <class T>
std::map<T*, std::unique_ptr<T>>& live() {
  static auto* const handles = new std::map<T*, std::unique_ptr<T>>;  // Outlives static objects.
  return *handles;
}

template <class T>
cudaError_t create(T** handle, T value) {
  return Device::call([&](Device& /*device*/) {
    if (handle == nullptr) return cudaErrorInvalidValue;
    auto owned = std::make_unique<T>(value);
    *handle = owned.get();
    live<T>().emplace(*handle, std::move(owned));
    return cudaSuccess;
  });
}

template <class T>
cudaError_t destroy(T* handle) {
  return Device::call([&](Device& /*device*/) {
    return live<T>().erase(handle) == 1 ? cudaSuccess : cudaErrorInvalidResourceHandle;
  });
}

}  // namespace

cudaError_t cudaStreamCreate(cudaStream_t* stream) { return create(stream, {}); }
cudaError_t cudaStreamDestroy(cudaStream_t stream) { return destroy(stream); }

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned /*flags*/) {
  return cudaStreamCreate(stream);
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return Device::call([&](Device& /*device*/) {
    const bool built_in =
        stream == nullptr || stream == cudaStreamLegacy || stream == cudaStreamPerThread;
    return built_in || live<CUstream_st>().contains(stream) ? cudaSuccess
                                                            : cudaErrorInvalidResourceHandle;
  });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) { return cudaStreamQuery(stream); }

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned /*flags*/) {
  if (const cudaError_t error = cudaStreamQuery(stream)) return error;
  return cudaEventQuery(event);
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  if (const cudaError_t error = cudaStreamQuery(stream)) return error;
  function(data);
  return cudaSuccess;
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return create(event, {(flags & cudaEventDisableTiming) == 0, std::nullopt});
}

cudaError_t cudaEventCreate(cudaEvent_t* event) {
  return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) { return destroy(event); }

cudaError_t cudaEventQuery(cudaEvent_t event) {
  return Device::call([&](Device& /*device*/) {
    return live<CUevent_st>().contains(event) ? cudaSuccess : cudaErrorInvalidResourceHandle;
  });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) { return cudaEventQuery(event); }

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  if (const cudaError_t error = cudaStreamWaitEvent(stream, event)) return error;
  if (event->keeps_time) event->recorded = std::chrono::steady_clock::now();
  return cudaSuccess;
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  return Device::call([&](Device& device) {
    for (cudaEvent_t event : {start, end}) {
      if (!live<CUevent_st>().contains(event) || !event->recorded) {
        return cudaErrorInvalidResourceHandle;
      }
    }
    device.note(
        "Times from cudaEventElapsedTime are the emulator's own. They say nothing of a GPU.");
    *milliseconds =
        std::chrono::duration<float, std::milli>(*end->recorded - *start->recorded).count();
    return cudaSuccess;
  });
}
