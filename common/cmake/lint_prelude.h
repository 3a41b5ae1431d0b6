// clang-tidy 14 cannot read a recent toolkit's headers through its own wrapper. This replaces it.
#pragma once
#pragma GCC system_header

// In CUDA, clang 14 crashes on a struct that holds a std::pair, if the pair uses concepts.
#include <compare>
#pragma push_macro("__cpp_lib_concepts")
#undef __cpp_lib_concepts
#include <utility>
#pragma pop_macro("__cpp_lib_concepts")

// Nothing here calls Bessel functions and the like, and reading them takes a second for each file.
#define _GLIBCXX_BITS_SPECFUN_H

// The host's C library comes first, so that the macros below do not reach it.
#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define __CUDACC__
#define __NV_NO_HOST_COMPILER_CHECK 1  // It only reads, so it may be newer than the toolkit.
#include <crt/host_config.h>
#include <cuda.h>
#include <cuda_runtime_api.h>

// CUDA declares that library again, for both sides. clang accepts only overloads for the device,
// and none in std, whose constexpr functions already serve both.
namespace device_std {
using namespace std;
}
#pragma push_macro("__host__")
#define __host__
#define std device_std
#include <crt/common_functions.h>
#undef std
#pragma pop_macro("__host__")

#include <cuda_runtime.h>

// CUB's assertions call this.
__device__ void __assert_fail(const char*, const char*, unsigned, const char*);

// clang turns <<<...>>> into the first if it finds a toolkit of its own accord, or else the second.
extern "C" unsigned __cudaPushCallConfiguration(dim3, dim3, size_t = 0, void* = nullptr);
extern "C" unsigned cudaConfigureCall(dim3, dim3, size_t = 0, void* = nullptr);
