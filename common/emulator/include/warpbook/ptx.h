/// @file
/// The twin of `common/cuda/include/warpbook/ptx.h`, which describes these functions.
#pragma once
#pragma GCC system_header

#include "../cuda_bf16.h"
#include "../cuda_fp16.h"
#include "../emulated/tensor_cores.h"

namespace ptx {

inline void load_matrices(unsigned (&pairs)[4], const void* row) {
  warpbook::emulator::load_matrices(pairs, row, warpbook::emulator::MatrixLoad::ldmatrix);
}

template <class T>
void multiply_16x8x16(float (&sums)[4], const unsigned (&a)[4], unsigned b_left, unsigned b_right) {
  warpbook::emulator::multiply_fragments(sums, a, b_left, b_right, T::fraction_bits);
}

}  // namespace ptx
