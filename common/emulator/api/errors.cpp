// The runtime API's errors, with CUDA's own names and descriptions.
#include <algorithm>
#include <array>
#include <utility>

#include "common/emulator/include/cuda_runtime_api.h"
#include "common/emulator/runtime/device.h"

using warpbook::emulator::Device;

namespace {

struct ErrorText {
  cudaError_t error;
  const char* name;
  const char* description;
};

#define WARPBOOK_ERROR(error, description) \
  ErrorText { error, #error, description }

constexpr std::array error_texts{
    WARPBOOK_ERROR(cudaSuccess, "no error"),
    WARPBOOK_ERROR(cudaErrorInvalidValue, "invalid argument"),
    WARPBOOK_ERROR(cudaErrorMemoryAllocation, "out of memory"),
    WARPBOOK_ERROR(cudaErrorInvalidConfiguration, "invalid configuration argument"),
    WARPBOOK_ERROR(cudaErrorInvalidPitchValue, "invalid pitch argument"),
    WARPBOOK_ERROR(cudaErrorInvalidSymbol, "invalid device symbol"),
    WARPBOOK_ERROR(cudaErrorInvalidMemcpyDirection, "invalid copy direction for memcpy"),
    WARPBOOK_ERROR(cudaErrorNoDevice, "no CUDA-capable device is detected"),
    WARPBOOK_ERROR(cudaErrorInvalidDevice, "invalid device ordinal"),
    WARPBOOK_ERROR(cudaErrorInvalidResourceHandle, "invalid resource handle"),
    WARPBOOK_ERROR(cudaErrorNotReady, "device not ready"),
    WARPBOOK_ERROR(cudaErrorIllegalAddress, "an illegal memory access was encountered"),
    WARPBOOK_ERROR(cudaErrorLaunchTimeout, "the launch timed out and was terminated"),
    WARPBOOK_ERROR(cudaErrorAssert, "device-side assert triggered"),
    WARPBOOK_ERROR(cudaErrorMisalignedAddress, "misaligned address"),
    WARPBOOK_ERROR(cudaErrorLaunchFailure, "unspecified launch failure"),
    WARPBOOK_ERROR(cudaErrorNotSupported, "operation not supported"),
    WARPBOOK_ERROR(cudaErrorUnknown, "unknown error"),
};

ErrorText text_of(cudaError_t error) {
  const auto* text = std::find_if(error_texts.begin(), error_texts.end(),
                                  [&](const ErrorText& known) { return known.error == error; });
  constexpr const char* unknown = "unrecognized error code";
  return text == error_texts.end() ? ErrorText{error, unknown, unknown} : *text;
}

}  // namespace

const char* cudaGetErrorName(cudaError_t error) { return text_of(error).name; }
const char* cudaGetErrorString(cudaError_t error) { return text_of(error).description; }

cudaError_t cudaPeekAtLastError() {
  cudaDeviceSynchronize();  // Brings up a sticky error.
  return Device::last_error();
}

cudaError_t cudaGetLastError() {
  cudaPeekAtLastError();
  return std::exchange(Device::last_error(), cudaSuccess);
}
