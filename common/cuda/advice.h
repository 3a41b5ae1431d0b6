/// @file
/// What to do about the CUDA errors that learners meet. It needs no toolkit.
#pragma once

#include <string>

namespace warpbook {

/// As CUDA numbers them: 12080 is 12.8. The driver's is 0 if there is no driver.
struct CudaVersions {
  int driver = 0;
  int runtime = 0;
};

/// "12.8".
std::string cuda_version_text(int version);

/// The cause and the remedy for one of the runtime's error codes. Empty if there is nothing to add.
std::string advice_for_error(int code, CudaVersions versions);

inline constexpr const char* leading_dimension_advice =
    "If it names parameter 8, 10 or 13, a leading dimension was taken from the wrong extent, which "
    "square shapes hide. For a row-major matrix it is the row length.";

}  // namespace warpbook
