// The estimates against measured times. It prints the figures that docs/estimates.md gives.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "common/base/text.h"
#include "common/cuda/card_file.h"
#include "common/timing/statistics.h"
#include "tests/support/warpbook.h"

namespace warpbook::accuracy {

struct Timed {
  std::string name;
  std::string program;
  std::array<double, 2> measured;  ///< On an H100 and an H200.
  std::array<double, 2> estimated;
  bool limiter_agrees;

  [[nodiscard]] std::string job() const { return split(name, '_')[0]; }
};

/// Nsight Compute names no unit for a wait. It calls a kernel latency-bound if none is 60% busy.
bool agrees(std::string limiter, std::string unit, int busy_percent) {
  for (std::string* name : {&limiter, &unit}) {
    if (*name == "conversion") *name = "special";  // They share a pipe.
    if (*name == "fp32") *name = "issue";          // They have the same rate.
  }
  const std::set<std::string> waits{"latency", "blocks", "launch", "atomics"};
  return limiter == unit || (limiter == "atomics" && unit == "l2") ||
         (waits.contains(limiter) && busy_percent < 60);
}

std::vector<Timed> estimate_all() {
  std::map<std::string, std::vector<std::string>> rows;
  for (const std::string& line : split_lines(read_file(source_path("tests/data/timed/times.csv"))))
    rows[split(line, ',')[0]] = split(line, ',');
  std::vector<fs::path> files = entries_of(source_path("tests/data/timed"));
  files.push_back(source_path("tests/data/speed/kernels.cu"));
  std::vector<Timed> all;
  for (const fs::path& file : files) {
    if (file.extension() != ".cu") continue;
    const Finished finished = run({.arguments = {program_path("warpbook"), "explain", file,
                                                 "--card=h100,h200", "--json", "--time-limit=600"},
                                   .environment = {"WARPBOOK_CHECKED_WORK=1"},
                                   .capture_errors = false});
    const auto report = nlohmann::json::parse(finished.output);
    for (const auto& launch : report["launches"]) {
      const std::vector<std::string>& row = rows.at(launch["kernel"]);
      const auto& estimates = launch.at("estimates");
      all.push_back({row[0],
                     file.stem(),
                     {std::stod(row[1]) / 1e6, std::stod(row[2]) / 1e6},
                     {estimates[0]["seconds"], estimates[1]["seconds"]},
                     agrees(estimates[0]["limiter"], row[3], std::stoi(row[4]))});
    }
  }
  EXPECT_EQ(all.size() + 1, rows.size());
  return all;
}

void judge(const std::string& title, const std::vector<Timed>& group) {
  const auto size = static_cast<double>(group.size());
  for (const int card : {0, 1}) {
    const CardConstants constants = find_card(card == 0 ? "h100" : "h200");
    std::vector<double> errors;
    int near = 0;
    for (const Timed& one : group) {
      const double ratio = one.estimated.at(card) / one.measured.at(card);
      errors.push_back(100 * std::abs(ratio - 1));
      near += ratio >= 0.5 && ratio <= 2 ? 1 : 0;
      for (const Timed& other : group) {
        if (other.job() != one.job() || one.measured.at(card) < 1.5 * other.measured.at(card))
          continue;
        EXPECT_GT(one.estimated.at(card), other.estimated.at(card))
            << one.name << " " << other.name;
      }
    }
    fmt::print("{}, {}: median error {:.1f}%, {} of {} within a factor of two\n", title,
               constants.name, median(errors), near, size);
    // Other toolkits give a little different code.
    EXPECT_LE(median(errors), constants.known_error_percent + 3) << title;
    EXPECT_GE(near, 0.9 * size) << title;
  }
  const auto agreeing =
      std::count_if(group.begin(), group.end(), std::mem_fn(&Timed::limiter_agrees));
  fmt::print("{}: the limiter agrees for {}\n", title, agreeing);
  EXPECT_GE(agreeing, 0.8 * size) << title;
}

TEST(MaintainerAccuracy, EstimatesAreAsGoodAsTheCardsSay) {
  const auto aside = split_lines(read_file(source_path("tests/data/timed/set_aside.txt")));
  std::map<std::string, std::vector<Timed>> groups;
  for (const Timed& one : estimate_all()) {
    const bool is_aside = std::count(aside.begin(), aside.end(), one.job()) > 0;
    groups[one.program == "coursework" ? "coursework"
           : is_aside                  ? "set aside"
                                       : "fitted"]
        .push_back(one);
  }
  ASSERT_EQ(groups.size(), 3);
  for (const auto& [title, group] : groups) judge(title, group);
}

}  // namespace warpbook::accuracy
