// Hopper's own instructions, one to a function. They have no twin on the emulator.
#pragma once

#include <cuda.h>

#include <cstdint>

namespace ptx {

__device__ inline unsigned shared_address(const void* pointer) {
  return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
}

// ---- Barriers in shared memory. A phase ends once enough threads have arrived, and all the bytes
// that they announced have landed. Then the next phase begins.

using Barrier = std::uint64_t;

__device__ inline void set_up(Barrier& barrier, int arrivals) {
  asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(shared_address(&barrier)),
               "r"(arrivals)
               : "memory");
}

__device__ inline void arrive_expecting(Barrier& barrier, int bytes) {
  asm volatile(
      "mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(shared_address(&barrier)),
      "r"(bytes)
      : "memory");
}

// The address of the same variable in another block of this cluster.
__device__ inline unsigned address_in_block(const void* pointer, int rank) {
  unsigned address = 0;
  asm("mapa.shared::cluster.u32 %0, %1, %2;"
      : "=r"(address)
      : "r"(shared_address(pointer)), "r"(rank));
  return address;
}

__device__ inline void arrive_in_block(Barrier& barrier, int rank) {
  asm volatile(
      "mbarrier.arrive.shared::cluster.b64 _, [%0];" ::"r"(address_in_block(&barrier, rank))
      : "memory");
}

// Whether the latest phase with this parity has ended. It may sleep a while before it says no.
__device__ inline bool has_ended(Barrier& barrier, int parity) {
  unsigned ended = 0;
  asm volatile(
      "{.reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], %2; selp.u32 %0, 1, 0, p;}"
      : "=r"(ended)
      : "r"(shared_address(&barrier)), "r"(parity)
      : "memory");
  return ended != 0;
}

// __syncthreads for a whole cluster. A launch with no clusters has clusters of one block.
__device__ inline void sync_cluster() {
  asm volatile("barrier.cluster.arrive; barrier.cluster.wait;" ::: "memory");
}

// ---- The tensor copy engine. One thread asks for a whole box, by its corner in the matrix.

// Lets the engine see what this thread has written to shared memory.
__device__ inline void show_writes_to_engine() {
  asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
}

__device__ inline void load_box(void* to, const CUtensorMap& map, int row, int col,
                                Barrier& landed) {
  asm volatile(
      "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes "
      "[%0], [%1, {%2, %3}], [%4];" ::"r"(shared_address(to)),
      "l"(&map), "r"(col), "r"(row), "r"(shared_address(&landed))
      : "memory");
}

// The same into each block of the cluster that has a bit in `blocks`, for one read of L2.
__device__ inline void load_box_into_all(void* to, const CUtensorMap& map, int row, int col,
                                         Barrier& landed, std::uint16_t blocks) {
  asm volatile(
      "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
      ".multicast::cluster [%0], [%1, {%2, %3}], [%4], %5;" ::"r"(shared_address(to)),
      "l"(&map), "r"(col), "r"(row), "r"(shared_address(&landed)), "h"(blocks)
      : "memory");
}

__device__ inline void store_box(const void* from, const CUtensorMap& map, int row, int col) {
  asm volatile(
      "cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%0, {%1, %2}], [%3];" ::"l"(&map),
      "r"(col), "r"(row), "r"(shared_address(from))
      : "memory");
}

__device__ inline void commit_stores() { asm volatile("cp.async.bulk.commit_group;" ::: "memory"); }

// Waits until all of this thread's groups of stores but the newest have read their shared memory.
template <int GroupsLeft>
__device__ void wait_for_stores() {
  asm volatile("cp.async.bulk.wait_group.read %0;" ::"n"(GroupsLeft) : "memory");
}

// The reverse of load_matrices, in <warpbook/ptx.h>.
__device__ inline void store_matrices(void* row, const unsigned (&pairs)[4]) {
  asm volatile(
      "stmatrix.sync.aligned.m8n8.x4.shared.b16 [%0], {%1, %2, %3, %4};" ::"r"(shared_address(row)),
      "r"(pairs[0]), "r"(pairs[1]), "r"(pairs[2]), "r"(pairs[3])
      : "memory");
}

// ---- wgmma. The four warps of a warpgroup call these together.

// Puts whatever the threads last did with the sums before the products that follow.
__device__ inline void begin_products() { asm volatile("wgmma.fence.sync.aligned;" ::: "memory"); }
__device__ inline void commit_products() {
  asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

template <int GroupsLeft>
__device__ void wait_for_products() {
  asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(GroupsLeft) : "memory");
}

// No instruction. It stops the compiler from using a sum any earlier than this.
__device__ inline void pin(float& sum) { asm volatile("" : "+f"(sum)::"memory"); }

// Starts adding a (64 x 16) times the transpose of b (256 x 16) to the sums, or replacing them with
// it. a and b describe BF16 in shared memory. Each warp holds 16 rows, as 32 of mma.sync's
// fragments.
__device__ inline void multiply_64x256x16(float (&sums)[32][4], std::uint64_t a, std::uint64_t b,
                                          bool adds) {
#define FOUR_SUMS(x) "+f"(sums[x][0]), "+f"(sums[x][1]), "+f"(sums[x][2]), "+f"(sums[x][3])
  asm volatile(
      "{.reg .pred p; setp.ne.b32 p, %130, 0; "
      "wgmma.mma_async.sync.aligned.m64n256k16.f32.bf16.bf16 "
      "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, "
      "%19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, %32, %33, %34, %35, "
      "%36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, %48, %49, %50, %51, %52, "
      "%53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63, %64, %65, %66, %67, %68, %69, "
      "%70, %71, %72, %73, %74, %75, %76, %77, %78, %79, %80, %81, %82, %83, %84, %85, %86, "
      "%87, %88, %89, %90, %91, %92, %93, %94, %95, %96, %97, %98, %99, %100, %101, %102, %103, "
      "%104, %105, %106, %107, %108, %109, %110, %111, %112, %113, %114, %115, %116, %117, "
      "%118, %119, %120, %121, %122, %123, %124, %125, %126, %127}, "
      "%128, %129, p, 1, 1, 0, 0;}"
      : FOUR_SUMS(0), FOUR_SUMS(1), FOUR_SUMS(2), FOUR_SUMS(3), FOUR_SUMS(4), FOUR_SUMS(5),
        FOUR_SUMS(6), FOUR_SUMS(7), FOUR_SUMS(8), FOUR_SUMS(9), FOUR_SUMS(10), FOUR_SUMS(11),
        FOUR_SUMS(12), FOUR_SUMS(13), FOUR_SUMS(14), FOUR_SUMS(15), FOUR_SUMS(16), FOUR_SUMS(17),
        FOUR_SUMS(18), FOUR_SUMS(19), FOUR_SUMS(20), FOUR_SUMS(21), FOUR_SUMS(22), FOUR_SUMS(23),
        FOUR_SUMS(24), FOUR_SUMS(25), FOUR_SUMS(26), FOUR_SUMS(27), FOUR_SUMS(28), FOUR_SUMS(29),
        FOUR_SUMS(30), FOUR_SUMS(31)
      : "l"(a), "l"(b), "r"(int{adds}));
#undef FOUR_SUMS
}

}  // namespace ptx
