#include "tests/support/warpbook.h"

namespace warpbook::tile_faults {

/// No thread fills the last cell of the tile.
Answer explain_with(const std::string& before_fill, const std::string& after_barrier) {
  return ask_about("explain", R"(
__global__ void shift(float* out) {
  __shared__ float tile[33];
  )" + before_fill + R"(
  tile[threadIdx.x] = 1;
  __syncthreads();
  )" + after_barrier + R"(
  out[threadIdx.x] = tile[threadIdx.x + 1] + tile[32];
}
int main() {
  float* out;
  cudaMalloc(&out, 128);
  shift<<<1, 32>>>(out);
})");
}

TEST(UnfilledTiles, AreBlamedOnAReturnOnlyIfItCameBeforeTheBarrier) {
  const std::string leave = "if (threadIdx.x >= 20) return;";
  EXPECT_THAT(explain_with(leave, "").words(), HasSubstr("returned here"));
  const Answer late = explain_with("", leave);
  EXPECT_EQ(late.kinds(), std::vector<std::string>{"uninitialised"});
  EXPECT_THAT(late.words(), Not(HasSubstr("returned here")));
}

}  // namespace warpbook::tile_faults
