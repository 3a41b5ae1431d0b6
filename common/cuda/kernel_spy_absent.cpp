// Stands in for kernel_spy.cpp on the emulator, and where the toolkit has no CUPTI.
#include "common/cuda/kernel_spy.h"

std::vector<warpbook::SeenKernel> warpbook::kernels_launched_by(
    const std::function<void()>& /*work*/) {
  return {};
}
