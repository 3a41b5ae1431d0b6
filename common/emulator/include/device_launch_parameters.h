/// @file
/// Stands in for CUDA's built-in variables.
#pragma once
#pragma GCC system_header

#include "vector_types.h"

// The scheduler sets these before it resumes a thread. They are plain variables, so gdb can print
// them, and constant to the kernel, so the compiler does not trace their reads.
extern const __thread uint3 threadIdx;
extern const __thread uint3 blockIdx;
extern const __thread dim3 blockDim;
extern const __thread dim3 gridDim;
inline constexpr int warpSize = 32;
