#include "common/base/markdown.h"
#include "common/base/text.h"
#include "tests/support/programs.h"

namespace warpbook::handing_out {

TEST(MaintainerHandout, IsOneCommitWithNoAnswersAndNoDeadLinks) {
  const TemporaryFolder folder;
  const fs::path copy = folder / "for students";
  ASSERT_TRUE(ended(run_program("warpbook", {"handout", copy, "--chapters=1,5"}), 0, "2 chapters"));
  EXPECT_EQ(trim(run({{"git", "-C", copy, "rev-list", "--all", "--count"}}).output), "1");
  EXPECT_EQ(run({{"git", "-C", copy, "status", "--porcelain"}}).output, "");
  for (const char* absent : {"solutions", "tests", "chapters/03_matmul_grid/exercises",
                             "chapters/03_matmul_grid/CMakeLists.txt", "chapters/07_fast_sgemm"}) {
    EXPECT_FALSE(fs::exists(copy / absent)) << absent;
  }
  EXPECT_TRUE(
      fs::exists(copy / "chapters/03_matmul_grid/steps/3_tiled.cu"));  // Chapter 05 uses it.
  for (const fs::path& page : fs::recursive_directory_iterator(copy)) {
    if (page.extension() != ".md") continue;
    change_links(read_file(page), [&](const Link& link) {
      EXPECT_TRUE(fs::exists(page.parent_path() / link.path)) << page << link.markdown;
      return "";
    });
  }
  EXPECT_TRUE(ended(run({{"cmake", "-S", copy, "-B", copy / "build", "-DWARPBOOK_CUDA=OFF"}}), 0));
  EXPECT_TRUE(ended(run({{"ctest", "--test-dir", copy / "build", "--show-only"}}), 0,
                    "exercise.05.1_leading"));
  // One of chapter 05's exercises has this problem of chapter 03's.
  EXPECT_TRUE(ended(run({{"cmake", "--build", copy / "build", "--target", "problem_matvec"}}), 0));
  EXPECT_TRUE(ended(run({{copy / "common/cmake/run.sh", "build", "3"}}), 2, "no chapter '3'"));
  EXPECT_TRUE(ended(run_program("warpbook", {"handout", copy}), 2, "is in use"));
}

}  // namespace warpbook::handing_out
