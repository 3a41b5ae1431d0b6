// Two more of Hopper's instructions, beside chapter 08's.
#pragma once

#include "chapters/08_tensor_cores/steps/hopper/ptx.h"

namespace ptx {

// Writes to another block's `slot`, and counts those four bytes at that block's barrier.
__device__ inline void send_to_block(float& slot, float value, Barrier& landed, int rank) {
  asm volatile(
      "st.async.weak.shared::cluster.mbarrier::complete_tx::bytes.b32 [%0], %1, [%2];" ::"r"(
          address_in_block(&slot, rank)),
      "r"(__float_as_uint(value)), "r"(address_in_block(&landed, rank))
      : "memory");
}

// Has TMA bring these into L2.
__device__ inline void prefetch(const uint4* first, unsigned count) {
  asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" ::"l"(first), "r"(count * 16));
}

}  // namespace ptx
