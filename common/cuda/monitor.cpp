#include "common/cuda/monitor.h"

#include <dlfcn.h>

#include <array>

namespace warpbook {

template <class... Arguments>
bool Monitor::call(const char* function, Arguments... arguments) const {
  void* const address = library_ == nullptr ? nullptr : dlsym(library_, function);
  return address != nullptr && reinterpret_cast<int (*)(Arguments...)>(address)(arguments...) == 0;
}

Monitor::Monitor(const std::string& pci_address) : library_(dlopen("libnvidia-ml.so.1", RTLD_NOW)) {
  if (call("nvmlInit_v2")) call("nvmlDeviceGetHandleByPciBusId_v2", pci_address.c_str(), &device_);
}

std::string Monitor::driver_release() const {
  constexpr unsigned room = 96;
  std::array<char, room> text{};
  return call("nvmlSystemGetDriverVersion", text.data(), room) ? text.data() : "unknown";
}

std::optional<double> Monitor::clock_mhz() const {
  constexpr int multiprocessor_clock = 1;  // NVML_CLOCK_SM
  unsigned mhz = 0;
  if (device_ == nullptr || !call("nvmlDeviceGetClockInfo", device_, multiprocessor_clock, &mhz)) {
    return std::nullopt;
  }
  return mhz;
}

}  // namespace warpbook
