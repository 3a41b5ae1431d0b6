#include "common/cuda/device.h"

#include <fmt/format.h>

#include "common/base/text.h"
#include "common/cuda/handles.h"

namespace warpbook {
namespace {

CudaVersions versions() {
  CudaVersions found{.runtime = CUDART_VERSION};
  cudaDriverGetVersion(&found.driver);
  return found;
}

}  // namespace

std::optional<std::string> why_no_device() {
  int count = 0;
  const cudaError_t error = cudaGetDeviceCount(&count);
  if (error == cudaSuccess) return std::nullopt;
  const std::string advice = advice_for_error(error, versions());
  return advice.empty() ? fmt::format("CUDA says: {}.", cudaGetErrorString(error)) : advice;
}

DeviceFacts select_device(int index) {
  if (const auto reason = why_no_device()) throw UsageError("there is no GPU to use. " + *reason);
  int count = 0;
  check(cudaGetDeviceCount(&count));
  if (index < 0 || index >= count) {
    throw UsageError(fmt::format("there is no device {}: CUDA sees {}, numbered from 0.", index,
                                 count_of(count, "device")));
  }
  check(cudaSetDevice(index));

  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, index));
  // CUDA 13 took the clock rates out of cudaDeviceProp.
  const auto attribute = [&](cudaDeviceAttr which) {
    int value = 0;
    check(cudaDeviceGetAttribute(&value, which, index));
    return value;
  };
  constexpr double transfers_per_clock = 2;
  DeviceFacts facts{.name = properties.name,
                    .capability = properties.major * 10 + properties.minor,
                    .multiprocessors = properties.multiProcessorCount,
                    .l2_bytes = static_cast<std::size_t>(properties.l2CacheSize),
                    .peak_clock_mhz = attribute(cudaDevAttrClockRate) / 1e3,
                    .paper_bandwidth = attribute(cudaDevAttrMemoryClockRate) * 1e3 *
                                       transfers_per_clock * properties.memoryBusWidth / 8,
                    .fp32_per_fp64 = attribute(cudaDevAttrSingleToDoublePrecisionPerfRatio),
                    .versions = versions(),
                    .pci_address = fmt::format("{:08x}:{:02x}:{:02x}.0", properties.pciDomainID,
                                               properties.pciBusID, properties.pciDeviceID)};
  check(cublasGetVersion(blas(), &facts.cublas_version));
  return facts;
}

std::size_t free_device_bytes() {
  std::size_t free = 0;
  std::size_t total = 0;
  check(cudaMemGetInfo(&free, &total));
  return free;
}

}  // namespace warpbook
