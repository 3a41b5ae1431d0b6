// clang-tidy 14 cannot read CUDA 13's device headers. For the steps that only nvcc compiles, it
// reads the host's, and this supplies the rest.
#pragma once
#pragma GCC system_header

#include <stdlib.h>

#define __CUDA_LIBDEVICE__  // Turns __global__ and the like into attributes.
#include <cuda_runtime.h>

#include <algorithm>
#include <new>
#undef __device__
#define __device__ __attribute__((host, device))
#undef __grid_constant__
#define __grid_constant__
#undef __cluster_dims__
#define __cluster_dims__(...)

extern const __attribute__((device)) uint3 threadIdx, blockIdx;
extern const __attribute__((device)) dim3 gridDim;
__device__ int min(int, int);
__device__ void __syncwarp();
__device__ int __shfl_sync(unsigned, int, int);
__device__ size_t __cvta_generic_to_shared(const void*);
template <class... Parameters>
cudaError_t cudaFuncSetAttribute(void (*)(Parameters...), cudaFuncAttribute, int);
extern "C" unsigned __cudaPushCallConfiguration(dim3, dim3, size_t = 0, void* = nullptr);
extern "C" unsigned cudaConfigureCall(dim3, dim3, size_t = 0, void* = nullptr);
