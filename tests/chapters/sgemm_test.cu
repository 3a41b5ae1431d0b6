#include <cstring>

#include "chapters/07_fast_sgemm/steps/plan.h"
#include "chapters/07_fast_sgemm/steps/steps.h"
#include "common/verify/matmul.h"
#include "common/verify/workbench.h"
#include "tests/support/device.h"

namespace warpbook {
namespace {

Call call_of(const Plan& plan) {
  return Call([plan](const Arguments& given) {
    tile_choices()[plan.tile].run(plan, given.get<const float*>(0), given.get<const float*>(1),
                                  given.get<float*>(2), given.shape[0], given.shape[1],
                                  given.shape[2]);
  });
}

using PlannedSgemm = OnDevice;

TEST_F(PlannedSgemm, EveryTileIsRightOneOffItsEdgesWholeAndSplit) {
  for (int tile = 0; tile < static_cast<int>(tile_choices().size()); ++tile) {
    const TileChoice& choice = tile_choices()[tile];
    for (const int beyond : {1, 4}) {  // Unaligned rows, and aligned ones.
      const Case posed(matmul_problem(), {choice.rows - 1, choice.cols + beyond, 81}, 1);
      const Plan one_of_two_split{tile, 1, 1, 64, 2, 0};
      EXPECT_TRUE(Workbench(posed).verify(call_of(one_of_two_split)).passed())
          << to_text(posed.shape);
    }
  }
}

TEST_F(PlannedSgemm, PlansCoverTheProductOnAnyCard) {
  int splits = 0;
  for (const int multiprocessors : {1, 8, 40, 132}) {
    for (const int m : {1, 130, 3000, 100'000}) {
      for (const int k : {1, 17, 4099, 2'000'000'000}) {
        const Plan plan = best_plan(m, 1000, k, multiprocessors);
        const TileChoice& tile = tile_choices()[plan.tile];
        EXPECT_EQ(plan.whole_tiles + plan.split_tiles,
                  ((m - 1) / tile.rows + 1) * (999 / tile.cols + 1));
        EXPECT_EQ(plan.parts, (k - 1) / plan.part_length + 1);
        splits += plan.split_tiles > 0 ? 1 : 0;
      }
    }
  }
  EXPECT_GT(splits, 0);
}

TEST_F(PlannedSgemm, TakesPointersThatAreNotAligned) {
  const Case posed(matmul_problem(), {8, 8, 8}, 1);
  const DeviceBuffer<float> shifted(1 + 2 * 64);
  const Call call([&](const Arguments& given) {
    float* const b = shifted.data() + 1;
    check(cudaMemcpy(b, given.pointers[1], 256, cudaMemcpyDeviceToDevice));
    matmul_planned(given.get<const float*>(0), b, b + 64, 8, 8, 8);
    check(cudaMemcpy(given.pointers[2], b + 64, 256, cudaMemcpyDeviceToDevice));
  });
  EXPECT_TRUE(Workbench(posed).verify(call).passed());
}

TEST_F(PlannedSgemm, CountsOnlyOnTheBlocksThatFit) {
  for (const TileChoice& tile : tile_choices()) {
    EXPECT_EQ(blocks_that_fit(tile, ample_shared_bytes), tile.blocks_per_sm);
    EXPECT_LE(blocks_that_fit(tile, 64 << 10) * tile.shared_bytes, 64 << 10);
  }
}

using PlannedSgemmOnGpu = OnDevice;

TEST_F(PlannedSgemmOnGpu, GivesTheSameBitsEveryTime) {
  for (const Shape& shape : {Shape{128, 128, 16384}, {3000, 3000, 3000}, {2049, 2049, 2049}}) {
    const Case posed(matmul_problem(), shape, 1);
    Workbench workbench(posed);
    const RunResult first = workbench.verify(matmul_planned);
    ASSERT_TRUE(first.passed());
    for (int run = 0; run < 5; ++run) {
      const RunResult again = workbench.verify(matmul_planned);
      EXPECT_EQ(std::memcmp(again.output->data(), first.output->data(), first.output->bytes()), 0);
    }
  }
}

}  // namespace
}  // namespace warpbook
