#include "tests/support/device.h"

#include "common/cuda/device.h"
#include "common/emulator/emulator.h"

namespace warpbook {

void OnDevice::SetUp() {
  // With no toolkit, the GPU's program is a link to the emulated one.
  const bool meant_for_gpu = !testing::internal::GetArgvs().front().ends_with("-emulated");
  if (meant_for_gpu && emulator::is_present()) GTEST_SKIP() << "built without a CUDA Toolkit";
  if (const auto reason = why_no_device()) GTEST_SKIP() << *reason;
  emulator::configure({.print_faults = false});
  emulator::take_report();
}

}  // namespace warpbook
