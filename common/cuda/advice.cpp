#include "common/cuda/advice.h"

#include <fmt/format.h>

namespace warpbook {
namespace {

std::string old_driver_advice(CudaVersions versions) {
  if (versions.driver == 0) {
    return "No NVIDIA driver is installed. Install one, or work on the emulator, which needs none.";
  }
  return fmt::format(
      "The driver supports CUDA {}, but this program was built with {}. Update the driver (12.x "
      "needs 525 or later, 13.x needs 580), or build with an older toolkit.",
      cuda_version_text(versions.driver), cuda_version_text(versions.runtime));
}

}  // namespace

std::string cuda_version_text(int version) {
  return fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

std::string advice_for_error(int code, CudaVersions versions) {
  using namespace error_code;
  switch (code) {
    case invalid_value:
    case invalid_configuration:
      return "If this follows a launch, check its sizes: at most 1024 threads in a block, at most "
             "65535 blocks along y and z, no extent of 0, and at most 48 KiB of shared memory.";
    case out_of_memory: return "Choose a smaller size, or see what else nvidia-smi lists.";
    case stub_library:
      return "The toolkit's link stub was loaded in place of the driver. Take the stubs folder out "
             "of LD_LIBRARY_PATH.";
    case insufficient_driver: return old_driver_advice(versions);
    case no_device:
      return "Check that nvidia-smi lists a GPU, and that CUDA_VISIBLE_DEVICES is not empty. Under "
             "WSL, remove any Linux NVIDIA driver: it hides the one that Windows provides.";
    case no_kernel_image:
      return "The program holds no code for this GPU. Delete the build folder and build again on "
             "this machine, or add the GPU's target to CMAKE_CUDA_ARCHITECTURES.";
    case unsupported_ptx:
      return "The PTX is newer than the driver that must compile it. Build machine code for this "
             "GPU's own target, or update the driver.";
    case illegal_address:
    case misaligned_address:
      return "A kernel made a bad access. The emulator finds the line: run `warpbook explain`.";
    case out_of_resources:
      return "The block needs more registers than a multiprocessor has. Launch fewer threads, or "
             "give the kernel __launch_bounds__.";
    case driver_mismatch:
      return "The display driver and the CUDA driver differ, as they do after an update. Restart "
             "the machine, and take any cuda-compat folder out of LD_LIBRARY_PATH.";
    case no_forward_compatibility:
      return "A container's cuda-compat library is newer than the host's driver, which only "
             "data-centre cards allow. Take its folder out of LD_LIBRARY_PATH, use an older "
             "container, or update the host's driver.";
    case launch_timeout:
      return "The system stopped a kernel that ran for seconds, as it does under WSL and on a card "
             "that drives a display. Choose a smaller size.";
    default: return "";
  }
}

}  // namespace warpbook
