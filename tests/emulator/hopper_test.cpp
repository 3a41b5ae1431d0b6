#include "common/base/text.h"
#include "tests/support/warpbook.h"

namespace warpbook::hopper {

using testing::Contains;
using testing::IsSupersetOf;

/// One of tests/data/hopper, compiled once.
class Program {
 public:
  Program(const std::string& name, const std::string& target)
      : source_(source_path("tests/data/hopper/" + name + ".cu")) {
    EXPECT_TRUE(
        ended(run_program("warpbook", {"nvcc", target, source_, "-o", folder_ / "app"}), 0));
  }

  [[nodiscard]] Answer run(const std::string& mistake) const {
    return ask_warpbook({"explain", folder_ / "app", "--", mistake});
  }

  void expect(const std::string& mistake, const std::string& kind, const std::string& words) const {
    SCOPED_TRACE(mistake);
    const Answer answer = run(mistake);
    EXPECT_EQ(answer.status, 1);
    EXPECT_THAT(answer.kinds(), Contains(kind));
    EXPECT_THAT(answer.words(), HasSubstr(words));
    std::set<int> marked;
    const std::vector<std::string> lines = split_lines(read_file(source_));
    for (std::size_t index = 0; index < lines.size(); ++index) {
      const std::size_t comment = lines[index].find("  // ");
      if (comment != std::string::npos && contains(lines[index].substr(comment), mistake))
        marked.insert(static_cast<int>(index) + 1);
    }
    EXPECT_THAT(answer.lines(), IsSupersetOf(marked));
  }

 private:
  fs::path source_;
  TemporaryFolder folder_;
};

void expect_output(const Answer& answer, const std::string& output) {
  EXPECT_EQ(answer.words(), "[]");
  EXPECT_EQ(answer.json.at("output"), output);
}

TEST(Hopper, MultipliesFromEveryLayoutThatTmaFills) {
  expect_output(ask_warpbook({"explain", source_path("tests/data/hopper/layouts.cu")}),
                "4096 4096 4096 4096 4096 4096 4096 4096 ");
}

TEST(Hopper, FindsEachMissingWaitOfAPipeline) {
  const Program program("pipeline", "-gencode=arch=compute_90a,code=sm_90a");
  expect_output(program.run("none"), "72.25");
  program.expect("no_set_up", "barrier", "has not been set up");
  program.expect("no_full_wait", "race", "an asynchronous load by warp 4");
  program.expect("old_parity", "barrier", "Check also the parity");
  program.expect("no_empty_wait", "barrier", "two phases ahead");
  program.expect("early_release", "race", "Only then may its warp release the stage");
  program.expect("too_many_bytes", "barrier", "lacks 48 bytes");
  program.expect("too_few_arrivals", "barrier", "waits for ever");
  program.expect("early_sum", "race", "uses a sum that a wgmma may still be working on");
  program.expect("no_proxy_fence", "race", "no proxy fence");
  program.expect("no_store_wait", "race", "a bulk store by warp");
  program.expect("odd_size", "misaligned", "no multiple of 16");
}

TEST(Hopper, RunsClustersAndChecksTheirSharedMemory) {
  const Program program("cluster", "-arch=sm_90");
  expect_output(program.run("none"), "1 10 3 12 11 0 13 2 ");
  program.expect("block_barrier_only", "race", "cluster.sync()");
  program.expect("early_exit", "race", "which has ended");
  program.expect("early_start", "race", "may not have started");
  program.expect("one_stays_away", "barrier", "not all of the cluster's threads come");
  program.expect("no_such_block", "out_of_bounds", "pass_round");
  program.expect("ragged_grid", "launch_limit", "do not divide its grid");
  program.expect("lone_block", "launch_limit", "its cluster has only one block");
}

}  // namespace warpbook::hopper
