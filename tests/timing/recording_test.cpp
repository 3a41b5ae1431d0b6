#include "common/timing/recording.h"

#include "common/timing/benchmarks.h"
#include "common/timing/statistics.h"
#include "tests/support/programs.h"

namespace warpbook {

TEST(Timing, MedianAndSpreadShrugOffAnOutlier) {
  const std::vector<double> samples{10, 11, 9, 500, 10};
  EXPECT_EQ(median(samples), 10);
  EXPECT_DOUBLE_EQ(spread(samples), 0.1);
}

TEST(Timing, AlternatesWithTheBaselineAndRecordsTheResult) {
  const TemporaryFolder folder;
  const fs::path file = folder / "run.json";
  Benchmarks benchmarks({"--benchmark_out=" + file.string()});
  std::string order;
  const auto taking = [&](char name, double seconds) {
    return [&order, name, seconds] {
      order += name;
      return seconds;
    };
  };
  const auto live = benchmarks.run({.name = "made up/1x2",
                                    .sample = taking('k', 0.004),
                                    .baselines = {{"copy", taking('b', 0.003)}},
                                    .counters = {{"bytes", 8e9}},
                                    .samples = 3,
                                    .warm_ups = 1});
  EXPECT_EQ(order, "kbkbkbkb");
  ASSERT_TRUE(live);
  EXPECT_DOUBLE_EQ(live->gigabytes_per_second(), 2000);

  DeviceFacts card;
  card.name = "No card";
  card.capability = 86;
  benchmarks.finish(context_of(card, "none"));
  const Recording recording = Recording::read(file);
  EXPECT_EQ(recording.device.capability, 86);
  EXPECT_DOUBLE_EQ(recording.measurements.at("made up/1x2").share_of("copy"), 0.75);
}

TEST(Timing, RefusesAFileThatItCannotTrustByName) {
  const TemporaryFolder folder;
  const auto refusal = [&](const char* contents) {
    write_file(folder / "odd.json", contents);
    return error_from([&] { Recording::read(folder / "odd.json"); });
  };
  EXPECT_THAT(refusal(R"({"context": {"warp)"),
              AllOf(HasSubstr("odd.json"), HasSubstr("cut short")));
  EXPECT_THAT(refusal("[1, 2]"), HasSubstr("does not hold Warpbook's results"));
  EXPECT_THAT(refusal(R"({"context": {"warpbook_format": "99"}})"), HasSubstr("format 99"));
  EXPECT_THAT(refusal(R"({"context": {"warpbook_format": "1"}})"), HasSubstr("damaged"));
}

}  // namespace warpbook
