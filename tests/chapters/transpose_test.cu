#include "common/verify/transpose.h"

#include "chapters/02_transpose/steps/steps.h"
#include "common/cuda/device.h"
#include "common/emulator/emulator.h"
#include "common/verify/workbench.h"
#include "tests/support/device.h"

namespace warpbook {
namespace {

const std::vector transposes{transpose_naive,  transpose_tiled,    transpose_coalesced,
                             transpose_padded, transpose_swizzled, transpose_tuned};

using TransposeSteps = OnDevice;

TEST_F(TransposeSteps, AreRightBeyondTheGridsYLimit) {
  // No step's tiles are taller than 32 rows here, except the last's, which numbers them as these
  // do.
  const Case posed(transpose_problem(), {65536 * 32 + 1, 1}, 1);
  emulator::configure({.traced_accesses = 100'000});
  Workbench workbench(posed);
  for (const auto transpose : transposes) EXPECT_TRUE(workbench.verify(transpose).passed());
}

TEST_F(TransposeSteps, TheTunedOneIsRightOnBothSidesOfEachChoice) {
  for (const int first : {2, 24, 47, 48, 49, 56, 57, 63, 64, 65, 121, 122, 128, 129}) {
    for (const int second : {48, 49, 64, 171}) {
      for (const Shape& shape : {Shape{first, second}, Shape{second, first}}) {
        const Case posed(transpose_problem(), shape, 1);
        EXPECT_TRUE(Workbench(posed).verify(transpose_tuned).passed()) << to_text(shape);
      }
    }
  }
}

/// A float can hold any 31 bits of an index that do not spell a NaN. These keep 30.
__device__ float label_of(size_t index) { return __uint_as_float(index % 1'000'000'007); }

__global__ void label_cells(float* in, size_t cells) {
  const size_t index = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (index < cells) in[index] = label_of(index);
}

__global__ void count_misplaced(const float* out, size_t rows, size_t cols, int* misplaced) {
  const size_t index = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (index >= rows * cols) return;
  const float expected = label_of(index % rows * cols + index / rows);
  if (__float_as_uint(out[index]) != __float_as_uint(expected)) atomicOr(misplaced, 1);
}

using HugeTransposeOnGpu = OnDevice;

TEST_F(HugeTransposeOnGpu, MoreThan2To31Elements) {
  if (emulator::is_present() || free_device_bytes() < std::size_t{20} << 30) {
    GTEST_SKIP() << "needs a GPU with 20 GiB";
  }
  for (const Shape& shape :
       {Shape{46400, 46400}, {46349, 46351}, {3, 720'000'001}, {720'000'001, 3}}) {
    const std::size_t cells = std::size_t(shape[0]) * shape[1];
    ASSERT_GT(cells, std::size_t{1} << 31);
    const DeviceBuffer<float> in(cells);
    const DeviceBuffer<float> out(cells);
    const unsigned blocks = (cells + 255) / 256;
    label_cells<<<blocks, 256>>>(in.data(), cells);
    for (const auto transpose : transposes) {
      check(cudaMemset(out.data(), 0xFF, out.bytes()));
      transpose(in.data(), out.data(), shape[0], shape[1]);
      const auto count = [&](int* misplaced) {
        count_misplaced<<<blocks, 256>>>(out.data(), shape[0], shape[1], misplaced);
      };
      EXPECT_EQ(result_of<int>(1, count)[0], 0) << to_text(shape);
    }
  }
}

}  // namespace
}  // namespace warpbook
