/// @file
/// Stands in for the element types that CUDA's libraries take. Values are CUDA's own.
#pragma once
#pragma GCC system_header

enum cudaDataType { CUDA_R_32F = 0, CUDA_R_64F = 1, CUDA_R_16F = 2, CUDA_R_16BF = 14 };
using cudaDataType_t = cudaDataType;
