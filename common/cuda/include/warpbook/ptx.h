/// @file
/// Tensor-core instructions that C++ has no words for. They need compute capability 8.0, and all 32
/// lanes must call them together.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <type_traits>

namespace ptx {

/// Loads four 8x8 matrices of 16-bit values from shared memory. Lanes 0 to 7 each name one 16-byte
/// row of the first, lanes 8 to 15 of the second, and so on. Of each matrix, a lane gets two
/// neighbours: in row `lane / 4`, from column `lane % 4 * 2`.
__device__ inline void load_matrices(unsigned (&pairs)[4], const void* row) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(pairs[0]), "=r"(pairs[1]), "=r"(pairs[2]), "=r"(pairs[3])
               : "r"(static_cast<unsigned>(__cvta_generic_to_shared(row)))
               : "memory");
}

/// The same, with each matrix transposed: a lane gets two neighbours in column `lane / 4`.
__device__ inline void load_matrices_transposed(unsigned (&pairs)[4], const void* row) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(pairs[0]), "=r"(pairs[1]), "=r"(pairs[2]), "=r"(pairs[3])
               : "r"(static_cast<unsigned>(__cvta_generic_to_shared(row)))
               : "memory");
}

/// Adds a (16 x 16) times the transpose of b (8 x 16) to sums (16 x 8). T is `__half` or
/// `__nv_bfloat16`. All three are made of 8x8 matrices, held as load_matrices leaves them: a's are
/// top left, bottom left, top right, bottom right; b's are left, right; and the sums' top, bottom.
template <class T>
__device__ void multiply_16x8x16(float (&sums)[4], const unsigned (&a)[4], unsigned b_left,
                                 unsigned b_right) {
  static_assert(std::is_same_v<T, __half> || std::is_same_v<T, __nv_bfloat16>);
  if constexpr (std::is_same_v<T, __half>) {  // NOLINT(bugprone-branch-clone): the strings differ.
    asm volatile(
        "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, "
        "{%8, %9}, {%0, %1, %2, %3};"
        : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b_left), "r"(b_right));
  } else {
    asm volatile(
        "mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, "
        "{%8, %9}, {%0, %1, %2, %3};"
        : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b_left), "r"(b_right));
  }
}

}  // namespace ptx
