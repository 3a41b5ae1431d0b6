/// @file
/// What the driver's management library knows and CUDA does not: the clock that is really running.
#pragma once

#include <optional>
#include <string>

namespace warpbook {

/// Loads NVML at run time, so that programs still start on a machine with no driver.
class Monitor {
 public:
  explicit Monitor(const std::string& pci_address);

  /// Such as "580.65.06", or "unknown".
  [[nodiscard]] std::string driver_release() const;

  /// The multiprocessors' clock at this moment.
  [[nodiscard]] std::optional<double> clock_mhz() const;

 private:
  template <class... Arguments>
  bool call(const char* function, Arguments... arguments) const;

  void* library_;
  void* device_ = nullptr;
};

}  // namespace warpbook
