/// @file
/// What to do about the CUDA errors that learners meet. It needs no toolkit.
#pragma once

#include <string>

namespace warpbook {

/// The runtime's own numbers, which do not change between toolkits.
namespace error_code {
enum : int {
  invalid_value = 1,
  out_of_memory = 2,
  invalid_configuration = 9,
  stub_library = 34,
  insufficient_driver = 35,
  no_device = 100,
  no_kernel_image = 209,
  unsupported_ptx = 222,
  illegal_address = 700,
  out_of_resources = 701,
  launch_timeout = 702,
  misaligned_address = 716,
  driver_mismatch = 803,
  no_forward_compatibility = 804,
};
}  // namespace error_code

/// As CUDA numbers them: 12080 is 12.8. The driver's is 0 if there is no driver.
struct CudaVersions {
  int driver = 0;
  int runtime = 0;
};

/// "12.8".
std::string cuda_version_text(int version);

/// The cause and the remedy for one of the runtime's error codes. Empty if there is nothing to add.
std::string advice_for_error(int code, CudaVersions versions);

/// These change cuBLAS's arithmetic with no change of code.
inline constexpr const char* cublas_variables[]{
    "NVIDIA_TF32_OVERRIDE", "CUBLAS_EMULATE_SINGLE_PRECISION", "CUBLAS_EMULATE_DOUBLE_PRECISION",
    "CUBLAS_EMULATION_STRATEGY"};

inline constexpr const char* leading_dimension_advice =
    "If it names parameter 8, 10 or 13, a leading dimension was taken from the wrong extent, which "
    "square shapes hide. For a row-major matrix it is the row length.";

}  // namespace warpbook
