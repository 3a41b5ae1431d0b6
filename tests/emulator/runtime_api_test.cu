// The runtime API's limits and error codes, as a GPU gives them.
#include "common/cuda/handles.h"
#include "tests/support/device.h"

namespace warpbook {
namespace {

using RuntimeApi = OnDevice;

__global__ void nothing() {}
__global__ void __launch_bounds__(64) at_most_64() {}
__global__ void add_one(int* values) { ++values[threadIdx.x]; }

/// CUDA 12 calls a bad launch an invalid configuration, and CUDA 13 an invalid value.
bool was_refused() {
  const cudaError_t error = cudaGetLastError();
  return error == cudaErrorInvalidValue ||
         (CUDART_VERSION < 13000 && error == cudaErrorInvalidConfiguration);
}

TEST_F(RuntimeApi, RefusesLaunchesBeyondTheLimits) {
  nothing<<<1, dim3(33, 32)>>>();
  EXPECT_TRUE(was_refused());
  nothing<<<1, dim3(1, 1, 65)>>>();
  EXPECT_TRUE(was_refused());
  nothing<<<dim3(1, 65536), 1>>>();
  EXPECT_TRUE(was_refused());
  nothing<<<0, 1>>>();
  EXPECT_TRUE(was_refused());
  nothing<<<1, 1, 48 * 1024 + 1>>>();
  EXPECT_TRUE(was_refused());
  at_most_64<<<1, 65>>>();
  EXPECT_TRUE(was_refused());
  nothing<<<dim3(1, 65535), 1, 48 * 1024>>>();
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
}

TEST_F(RuntimeApi, AKernelCanAskForMoreSharedMemory) {
  check(cudaFuncSetAttribute(at_most_64, cudaFuncAttributeMaxDynamicSharedMemorySize, 60'000));
  at_most_64<<<1, 1, 60'000>>>();
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
}

TEST_F(RuntimeApi, TheLastErrorStaysUntilItIsTaken) {
  EXPECT_EQ(cudaSetDevice(99), cudaErrorInvalidDevice);
  EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess);
  EXPECT_EQ(cudaPeekAtLastError(), cudaErrorInvalidDevice);
  EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidDevice);
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
  EXPECT_STREQ(cudaGetErrorString(cudaErrorIllegalAddress),
               "an illegal memory access was encountered");
}

TEST_F(RuntimeApi, RefusesBadCopiesAndFrees) {
  const DeviceBuffer<int> small(4);
  std::vector<int> host(1 << 20);
  EXPECT_EQ(cudaMemcpy(small.data(), host.data(), 4 << 20, cudaMemcpyHostToDevice),
            cudaErrorInvalidValue);
  EXPECT_EQ(cudaMemcpy(host.data(), small.data(), 16, cudaMemcpyHostToDevice),
            cudaErrorInvalidValue);
  EXPECT_EQ(cudaMemset(host.data(), 0, 16), cudaErrorInvalidValue);
  EXPECT_EQ(cudaFree(host.data()), cudaErrorInvalidValue);
  EXPECT_EQ(cudaFree(nullptr), cudaSuccess);
  cudaGetLastError();
}

TEST_F(RuntimeApi, ManagedMemoryIsOpenToBothSides) {
  int* values = nullptr;
  check(cudaMallocManaged(&values, 2 * sizeof(int)));
  values[0] = 4;
  values[1] = 9;
  add_one<<<1, 2>>>(values);
  check_launch();
  EXPECT_EQ(values[0] * values[1], 50);
  check(cudaFree(values));
}

TEST_F(RuntimeApi, StreamsKeepTheirOrder) {
  const Stream stream;
  const Event start;
  const Event stop;
  float milliseconds = -1;
  EXPECT_EQ(cudaEventElapsedTime(&milliseconds, start, stop), cudaErrorInvalidResourceHandle);
  cudaGetLastError();

  int* value = nullptr;
  int result = 0;
  check(cudaEventRecord(start, stream));
  check(cudaMallocAsync(&value, sizeof(int), stream));
  check(cudaMemsetAsync(value, 0, sizeof(int), stream));
  add_one<<<1, 1, 0, stream>>>(value);
  check(cudaMemcpyAsync(&result, value, sizeof(int), cudaMemcpyDeviceToHost, stream));
  check(cudaFreeAsync(value, stream));
  check(cudaEventRecord(stop, stream));
  check(cudaStreamSynchronize(stream));
  EXPECT_EQ(result, 1);
  check(cudaEventElapsedTime(&milliseconds, start, stop));
  EXPECT_GT(milliseconds, 0);
}

TEST_F(RuntimeApi, DescribesTheDevice) {
  cudaDeviceProp device{};
  check(cudaGetDeviceProperties(&device, 0));
  EXPECT_EQ(device.warpSize, 32);
  EXPECT_EQ(device.maxThreadsPerBlock, 1024);
  EXPECT_EQ(device.maxGridSize[1], 65535);
  EXPECT_EQ(device.sharedMemPerBlock, 48U * 1024);
}

}  // namespace
}  // namespace warpbook
