/// @file
/// Choosing a device, and the facts about it. This header needs no toolkit.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "common/cuda/advice.h"

namespace warpbook {

struct DeviceFacts {
  std::string name;
  int capability = 0;  ///< 90 for compute capability 9.0.
  int multiprocessors = 0;
  std::size_t l2_bytes = 0;
  double peak_clock_mhz = 0;
  double paper_bandwidth = 0;  ///< In bytes a second, from the memory's clock and width.
  int fp32_per_fp64 = 0;       ///< As the driver reports it.
  CudaVersions versions;
  int cublas_version = 0;  ///< 130100 is 13.1.0.
  std::string pci_address;
};

/// "9.0".
inline std::string capability_text(int capability) {
  return std::to_string(capability / 10) + "." + std::to_string(capability % 10);
}

/// Why this program has no device to run on, if it has none.
std::optional<std::string> why_no_device();

/// Makes a device the current one. Throws UsageError if there is no such device.
DeviceFacts select_device(int index);

/// Of the current device.
std::size_t free_device_bytes();

}  // namespace warpbook
