#include <gtest/gtest.h>

#include "common/base/error.h"

/// A run in which anything was skipped ends as skipped, and one that ran nothing fails.
int main(int argc, char** argv) {
  using warpbook::ExitStatus;
  testing::InitGoogleTest(&argc, argv);
  const bool failed = RUN_ALL_TESTS() != 0;
  const testing::UnitTest& tests = *testing::UnitTest::GetInstance();
  if (failed || tests.test_to_run_count() == 0) return static_cast<int>(ExitStatus::wrong);
  return static_cast<int>(tests.skipped_test_count() > 0 ? ExitStatus::skipped
                                                         : ExitStatus::success);
}
