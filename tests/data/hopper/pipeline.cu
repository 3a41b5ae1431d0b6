// A producer warp and a warpgroup, with two stages. The argument names one mistake to make. Each is
// marked on a line that its fault must point at.
#include <cstdint>
#include <cstdio>
#include <cstring>

enum Mistake { none, no_set_up, no_full_wait, old_parity, no_empty_wait, early_release, too_many_bytes,
               too_few_arrivals, early_sum, no_proxy_fence, no_store_wait, odd_size };
const char* const names[] = {"none", "no_set_up", "no_full_wait", "old_parity", "no_empty_wait", "early_release",
  "too_many_bytes", "too_few_arrivals", "early_sum", "no_proxy_fence", "no_store_wait", "odd_size"};

constexpr int turns = 5;
constexpr int tile_bytes = 2048;  // 64 rows of 16 halves.

__device__ unsigned address(const void* pointer) { return __cvta_generic_to_shared(pointer); }

__device__ void wait(std::uint64_t& barrier, int parity) {
  asm volatile("{.reg .pred p; again: mbarrier.try_wait.parity.shared.b64 p, [%0], %1; @!p bra again;}" ::"r"(address(&barrier)), "r"(parity) : "memory");  // old_parity no_empty_wait too_many_bytes too_few_arrivals
}

__global__ void pipeline(const char* in, float* out, Mistake mistake) {
  __shared__ alignas(128) char tiles[2][tile_bytes];
  __shared__ alignas(128) float staging[4][32];
  __shared__ std::uint64_t full[2], empty[2];
  const int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  if (threadIdx.x < 2) {
    if (mistake != no_set_up) asm volatile("mbarrier.init.shared.b64 [%0], 1;" ::"r"(address(&full[lane])));
    asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(address(&empty[lane])), "r"(mistake == too_few_arrivals ? 128 : 4));
  }
  __syncthreads();

  for (int turn = 0; warp == 4 && lane == 0 && turn < turns; ++turn) {
    if (mistake != no_empty_wait || turn != 2) wait(empty[turn % 2], (turn / 2 + 1) % 2);
    else wait(full[0], 0);
    const unsigned barrier = address(&full[turn % 2]);
    asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(barrier), "r"(tile_bytes + (mistake == too_many_bytes ? 48 : 0)));
    asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];" ::"r"(address(tiles[turn % 2])), "l"(in + turn * tile_bytes), "r"(tile_bytes - (mistake == odd_size ? 4 : 0)), "r"(barrier) : "memory");  // early_release odd_size
  }
  for (int turn = 0; warp < 4 && turn < turns; ++turn) {
    if (mistake != no_full_wait || turn != 1) wait(full[turn % 2], mistake == old_parity && turn == 4 ? 1 : turn / 2 % 2);
    const std::uint64_t tile = address(tiles[turn % 2]) % (1 << 18) / 16 | 8ull << 16 | 16ull << 32;
    float sums[4];
    asm volatile("wgmma.fence.sync.aligned;");
    asm volatile("wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {%0, %1, %2, %3}, %4, %4, 0, 1, 1, 0, 0;" : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3]) : "l"(tile));  // no_full_wait
    asm volatile("wgmma.commit_group.sync.aligned;");
    const auto release = [&] {
      if (lane == 0) asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(address(&empty[turn % 2])) : "memory");
    };
    if (mistake == early_release) release();
    const float early = mistake == early_sum ? sums[0] + 1 : 0;  // early_sum
    asm volatile("wgmma.wait_group.sync.aligned 0;" : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])::"memory");
    if (mistake != early_release) release();

    if (lane == 0 && mistake != no_store_wait) asm volatile("cp.async.bulk.wait_group.read 0;" ::: "memory");
    __syncwarp();
    staging[warp][lane] = sums[0] + early;  // no_store_wait no_proxy_fence
    if (mistake != no_proxy_fence) asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
    __syncwarp();
    if (lane == 0) {
      asm volatile("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], 128;" ::"l"(out + (turn * 4 + warp) * 32), "r"(address(staging[warp])) : "memory");
      asm volatile("cp.async.bulk.commit_group;");
    }
  }
  asm volatile("cp.async.bulk.wait_group 0;" ::: "memory");
}

int main(int, char** words) {
  int mistake = 0;
  while (strcmp(names[mistake], words[1]) != 0) ++mistake;
  char* in;
  float* out;
  cudaMalloc(&in, turns * tile_bytes);
  cudaMallocManaged(&out, turns * 128 * sizeof(float));
  cudaMemset(in, 0x40, turns * tile_bytes);  // Each half is 2.125.
  pipeline<<<1, 160>>>(in, out, Mistake(mistake));
  cudaDeviceSynchronize();
  printf("%g", out[turns * 128 - 1]);
}
