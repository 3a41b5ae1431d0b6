// These pass on an H100 too, which shows that the emulator lays fragments out as it does.
#include "chapters/08_tensor_cores/steps/fragments.h"
#include "common/cuda/device.h"
#include "tests/support/device.h"

namespace warpbook {
namespace {

using Fragments = OnDevice;

/// The PTX manual's layouts. b's numbers are `b_per_k` apart along k, and `b_per_n` along n.
void expect_documented_layout(void (*read)(float*), int b_per_k, int b_per_n) {
  if (select_device(0).capability < 80) GTEST_SKIP() << "needs compute capability 8.0";
  const std::vector<float> seen = result_of<float>(768, read);
  for (int index = 0; index < 256; ++index) {
    const int lane = index / 8;
    const int element = index % 8;
    const int pair_col = lane % 4 * 2 + element % 2;
    const int in_a = (lane / 4 + element / 2 % 2 * 8) * 16 + pair_col + element / 4 * 8;
    EXPECT_EQ(seen[index], in_a);
    EXPECT_EQ(seen[256 + index],
              (pair_col + element / 2 % 2 * 8) * b_per_k + (lane / 4 + element / 4 * 8) * b_per_n);
    EXPECT_EQ(seen[512 + index], in_a);
  }
}

TEST_F(Fragments, OfWmma) { expect_documented_layout(read_wmma_fragments, 16, 1); }
TEST_F(Fragments, OfMmaSync) { expect_documented_layout(read_mma_fragments, 1, 16); }

}  // namespace
}  // namespace warpbook
