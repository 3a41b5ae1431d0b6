#include "common/cuda/handles.h"
#include "tests/support/device.h"
#include "tests/support/programs.h"

namespace warpbook {
namespace {

__global__ void idle() {}

std::string this_file_at(int line) { return "check_test.cu:" + std::to_string(line) + ": "; }

using Checks = OnDevice;

TEST_F(Checks, NameTheCallersLine) {
  const int line = __LINE__ + 1;
  const std::string message = error_from([] { check(cudaSetDevice(99)); });
  EXPECT_THAT(message, HasSubstr(this_file_at(line) + "invalid device ordinal"));
}

TEST_F(Checks, CatchARefusedLaunchOnce) {
  idle<<<1, 2048>>>();
  EXPECT_THAT(error_from([] { check_launch(); }), HasSubstr("at most 1024 threads"));
  EXPECT_EQ(error_from([] { check_launch(); }), "");
}

TEST_F(Checks, BlameTheLineThatAskedForABuffer) {
  const int line = __LINE__ + 1;
  const std::string message = error_from([] { DeviceBuffer<char>(std::size_t{1} << 50); });
  EXPECT_THAT(message, HasSubstr(this_file_at(line) + "out of memory"));
}

TEST_F(Checks, ExplainAWrongLeadingDimension) {
  const DeviceBuffer<float> data(64);
  const float one = 1;
  const auto multiply = [&] {
    check(cublasSgemm(blas(), CUBLAS_OP_N, CUBLAS_OP_N, 4, 2, 3, &one, data.data(), 3, data.data(),
                      3, &one, data.data(), 4));
  };
  EXPECT_THAT(error_from(multiply), HasSubstr("leading dimension"));
}

TEST_F(Checks, HandlesCanBeMoved) {
  Stream first;
  cudaStream_t handle = first;
  const Stream second = std::move(first);
  EXPECT_EQ(second, handle);
  const Event event;
  EXPECT_EQ(cudaEventRecord(event, second), cudaSuccess);
  EXPECT_EQ(cudaEventSynchronize(event), cudaSuccess);
}

}  // namespace
}  // namespace warpbook
