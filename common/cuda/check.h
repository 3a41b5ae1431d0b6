/// @file
/// Error checks that name the caller's file and line. No build type compiles them out.
#pragma once

#include <cublas_v2.h>
#include <cuda_runtime_api.h>

#include "common/base/call_site.h"
#include "common/base/error.h"

namespace warpbook {

/// Throws an Error that says what failed, where, and what to do: `check(cudaMemset(...))`.
void check(cudaError_t error, CallSite site = CallSite::here());
void check(cublasStatus_t status, CallSite site = CallSite::here());

/// A launch returns nothing, so call this after it. It checks that the launch was accepted, waits
/// for the kernel, and checks that too.
void check_launch(CallSite site = CallSite::here());

}  // namespace warpbook
