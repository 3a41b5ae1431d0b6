// The CUDA language, as a GPU runs it.
#include <cooperative_groups.h>

#include <numeric>

#include "tests/support/device.h"

namespace warpbook {
namespace {

using Ints = std::vector<int>;
using Language = OnDevice;
constexpr unsigned all_lanes = 0xFFFFFFFF;

__global__ void number_threads(int* out) {
  const int block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  const int thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  const int rank = block * blockDim.x * blockDim.y * blockDim.z + thread;
  out[rank] = rank;
}

TEST_F(Language, EveryThreadOfA3DGridRunsOnce) {
  Ints expected(720);
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(
      result_of<int>(720, [](int* out) { number_threads<<<dim3(2, 3, 4), dim3(5, 3, 2)>>>(out); }),
      expected);
}

template <class T>
__global__ void reverse_twice(T* out) {
  __shared__ T fixed[64];
  extern __shared__ int sized_at_launch[];
  fixed[threadIdx.x] = threadIdx.x + 100 * blockIdx.x;
  __syncthreads();
  sized_at_launch[threadIdx.x] = fixed[63 - threadIdx.x];
  const int odd = __syncthreads_count(threadIdx.x % 2);
  if (threadIdx.x == 1) out[blockIdx.x] = sized_at_launch[60] + odd;
}

TEST_F(Language, SharedMemoryAndBarriers) {
  EXPECT_EQ(result_of<int>(2, [](int* out) { reverse_twice<<<2, 64, 64 * sizeof(int)>>>(out); }),
            (Ints{35, 135}));
}

__global__ void warp_functions(int* out) {
  const int lane = threadIdx.x;
  const int results[]{
      __shfl_sync(all_lanes, lane, 3, 8),        __shfl_up_sync(all_lanes, lane, 2),
      __shfl_up_sync(all_lanes, lane, 6, 8),     __shfl_down_sync(all_lanes, lane, 19),
      __shfl_xor_sync(all_lanes, lane, 6),       int(__ballot_sync(all_lanes, lane < 4)),
      __any_sync(all_lanes, lane == 31),         __all_sync(all_lanes, lane < 31),
      int(__match_any_sync(all_lanes, lane / 4))};
  if (lane != 13) return;
  for (int index = 0; index < 9; ++index) out[index] = results[index];
}

TEST_F(Language, ShufflesAndVotes) {
  EXPECT_EQ(result_of<int>(9, [](int* out) { warp_functions<<<1, 32>>>(out); }),
            (Ints{11, 11, 13, 13, 11, 15, 1, 0, 0xF000}));
}

__global__ void sum_in_tiles(int* out) {
  namespace groups = cooperative_groups;
  const auto tile = groups::tiled_partition<8>(groups::this_thread_block());
  int sum = threadIdx.x;
  for (int distance = 4; distance > 0; distance /= 2) sum += tile.shfl_down(sum, distance);
  if (tile.thread_rank() == 0) out[tile.meta_group_rank()] = sum;
}

TEST_F(Language, CooperativeGroups) {
  EXPECT_EQ(result_of<int>(5, [](int* out) { sum_in_tiles<<<1, 40>>>(out); }),
            (Ints{28, 92, 156, 220, 284}));
}

__global__ void use_atomics(int* out) {
  const int rank = blockIdx.x * blockDim.x + threadIdx.x;
  atomicAdd(&out[0], 2);
  atomicMax(&out[1], rank);
  atomicMin(&out[2], -rank);
  atomicOr(&out[3], 1 << rank % 4);
  atomicInc(reinterpret_cast<unsigned*>(&out[4]), 6);
  if (atomicCAS(&out[5], 0, 1) == 0) atomicSub(&out[6], 1);
}

TEST_F(Language, Atomics) {
  EXPECT_EQ(result_of<int>(7, [](int* out) { use_atomics<<<10, 100>>>(out); }),
            (Ints{2000, 999, -999, 15, 1000 % 7, 1, -1}));
}

__constant__ float offsets[2];
__device__ float scale = 3;

__global__ void use_vectors_and_math(float* out) {
  reinterpret_cast<float4*>(out)[0] =
      make_float4(rsqrtf(4), fmaf(2, 3, 4), __saturatef(7), fminf(-1, 2));
  reinterpret_cast<float2*>(out)[2] = make_float2(__popc(0xF0F) + __ffs(8), scale * offsets[1]);
}

TEST_F(Language, VectorsMathAndVariables) {
  const float values[]{1, 5};
  check(cudaMemcpyToSymbol(offsets, values, sizeof values));
  EXPECT_EQ(result_of<float>(6, [](float* out) { use_vectors_and_math<<<1, 1>>>(out); }),
            (std::vector<float>{0.5, 10, 1, -1, 12, 15}));
  EXPECT_EQ(alignof(float4), 16U);
  EXPECT_EQ(sizeof(float3), 12U);
}

}  // namespace
}  // namespace warpbook
