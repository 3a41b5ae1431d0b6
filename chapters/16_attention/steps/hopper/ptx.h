// The instructions that chapter 08 did not need.
#pragma once

#include "chapters/08_tensor_cores/steps/hopper/ptx.h"
#include "chapters/08_tensor_cores/steps/hopper/wgmma.h"

namespace ptx {

// ---- TMA, on a stack of matrices.

__device__ inline void load_box(void* to, const CUtensorMap& map, int layer, int row, int col,
                                Barrier& landed) {
  asm volatile(
      "cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes "
      "[%0], [%1, {%2, %3, %4}], [%5];" ::"r"(shared_address(to)),
      "l"(&map), "r"(col), "r"(row), "r"(layer), "r"(shared_address(&landed))
      : "memory");
}

__device__ inline void store_box(const void* from, const CUtensorMap& map, int layer, int row,
                                 int col) {
  asm volatile(
      "cp.async.bulk.tensor.3d.global.shared::cta.bulk_group [%0, {%1, %2, %3}], [%4];" ::"l"(&map),
      "r"(col), "r"(row), "r"(layer), "r"(shared_address(from))
      : "memory");
}

// ---- Named barriers. A block has 16, and __syncthreads is number 0. One opens when so many
// threads have come, whether they wait or only arrive.

__device__ inline void wait_at(int barrier, int threads) {
  asm volatile("bar.sync %0, %1;" ::"r"(barrier), "r"(threads) : "memory");
}

__device__ inline void arrive_at(int barrier, int threads) {
  asm volatile("bar.arrive %0, %1;" ::"r"(barrier), "r"(threads) : "memory");
}

// ---- A warpgroup changes how many registers each of its threads has.

template <int Registers>
__device__ void give_up_registers() {
  asm volatile("setmaxnreg.dec.sync.aligned.u32 %0;" ::"n"(Registers));
}

template <int Registers>
__device__ void take_registers() {
  asm volatile("setmaxnreg.inc.sync.aligned.u32 %0;" ::"n"(Registers));
}

// ---- Starts adding a (64 x 16), from registers, times b (16 x N) to the sums. a lies as for
// mma.sync, and b is row-major. The lists of operands are chapter 08's, in which the sums start at
// the fourth.
#define WIDTH(N, A)                                                                        \
  __device__ inline void multiply_64xNx16(float(&sums)[(N) / 8][4], const unsigned(&a)[4], \
                                          std::uint64_t b) {                               \
    int unused[2] = {};                                                                    \
    asm volatile("wgmma.mma_async.sync.aligned.m64n" #N "k16.f32.bf16.bf16 {" OPERANDS_##N \
                 "}, {" A "}, %0, 1, 1, 1, 1;"                                             \
                 : "+l"(b), "+r"(unused[0]), "+r"(unused[1]), SUMS_##N                     \
                 : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]));                            \
  }
WIDTH(64, "%35, %36, %37, %38")
WIDTH(128, "%67, %68, %69, %70")
#undef WIDTH

template <int Fragments>
__device__ void pin(float (&sums)[Fragments][4]) {
#pragma unroll
  for (int index = 0; index < 4 * Fragments; ++index) pin(sums[index / 4][index % 4]);
}

}  // namespace ptx
