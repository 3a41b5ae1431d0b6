// Cards and drivers that students have, as stand-ins.
#include <fmt/format.h>

#include "common/base/text.h"
#include "common/cuda/checkup.h"
#include "common/cuda/nvcc.h"
#include "common/verify/matmul.h"
#include "common/verify/room.h"
#include "tests/support/programs.h"

namespace warpbook::other_cards {

bool builds_for_gpus() { return fs::exists(program_path("warpbook-card")); }

/// Runs `warpbook` beside a driver that answers the first questions, and can run nothing.
Finished with_driver(int version, int capability, std::vector<std::string> arguments) {
  const TemporaryFolder folder;
  write_file(folder / "driver.cpp", fmt::format(R"(extern "C" {{
int cuInit(unsigned) {{ return 0; }}
int cuDriverGetVersion(int* version) {{ *version = {}; return 0; }}
int cuDeviceGet(int*, int) {{ return 0; }}
int cuDeviceGetName(char* name, int, int) {{ __builtin_strcpy(name, "Stand-in"); return 0; }}
int cuDeviceGetAttribute(int* value, int which, int) {{ *value = which == 75 ? {} : {}; return 0; }}
}})",
                                                version, capability / 10, capability % 10));
  EXPECT_TRUE(ended(
      run({{"c++", "-shared", "-fPIC", folder / "driver.cpp", "-o", folder / "libcuda.so.1"}}), 0));
  arguments.insert(arguments.begin(),
                   {"env", "LD_LIBRARY_PATH=" + folder.path().string(), program_path("warpbook")});
  return run({arguments});
}

const std::vector<std::string> check_right_answer{"check", "1.1", "--answer",
                                                  source_path("solutions/01_indexing/1_guard.cu")};

TEST(OtherDrivers, ARightAnswerPassesOnTheEmulatorIfTheGpuCannotRunIt) {
  if (!builds_for_gpus()) GTEST_SKIP() << "this build has no CUDA Toolkit";
  const int toolkit = Nvcc().version();
  EXPECT_TRUE(ended(with_driver(toolkit - 1000, 86, check_right_answer), 0,
                    "not run on the Stand-in. The driver is too old"));
  EXPECT_TRUE(ended(with_driver(toolkit - 1000, 86, {"check", "1.1", "--anyway", "--backend=gpu"}),
                    2, "Update the driver"));
}

TEST(OtherDrivers, AnAnswerCompilesForACardThatIsNewerThanTheToolkit) {
  if (!builds_for_gpus()) GTEST_SKIP() << "this build has no CUDA Toolkit";
  // It gets as far as running, which the stand-in cannot do.
  const Finished finished = with_driver(99000, 990, check_right_answer);
  EXPECT_THAT(flowed(finished.output),
              testing::AllOf(HasSubstr("failed on the Stand-in"), Not(HasSubstr("compile"))));
  EXPECT_EQ(target_for(120, {75, 86, 90}), 90);
  EXPECT_EQ(target_for(89, {75, 86, 90}), 86);
}

TEST(OtherDrivers, AModuleThatCannotLoadSaysWhatItNeeds) {
  EXPECT_EQ(why_not_loadable(true, 75, 75, {12040, 12050}), "needs a newer driver");
  EXPECT_EQ(why_not_loadable(false, 75, 75, {12040, 12050}), std::nullopt);
  EXPECT_EQ(why_not_loadable(false, 90, 120, {12080, 12040}), "needs a newer toolkit");
  EXPECT_EQ(why_not_loadable(true, 90, 120, {12080, 12040}), std::nullopt);
}

TEST(OtherDrivers, CMakeFindsACardUnderWslAndLeavesOutOneThatIsTooOld) {
  if (!builds_for_gpus()) GTEST_SKIP() << "this build has no CUDA Toolkit";
  if (run({{"sh", "-c", "command -v nvidia-smi"}}).succeeded())
    GTEST_SKIP() << "a real nvidia-smi comes first";
  const auto configure = [](const std::string& capability) {
    const TemporaryFolder folder;
    write_file(folder / "nvidia-smi", "#!/bin/sh\necho " + capability + "\n");
    fs::permissions(folder / "nvidia-smi", fs::perms::owner_all);
    write_file(
        folder / "CMakeLists.txt",
        fmt::format("cmake_minimum_required(VERSION 3.22)\nproject(P CXX)\ninclude([[{}]])\n",
                    source_path("common/cmake/Cuda.cmake").string()));
    return run({{"env", "-u", "CUDAARCHS", "WARPBOOK_WSL_FOLDER=" + folder.path().string(), "cmake",
                 "-S", folder.path(), "-B", folder / "build", "-DWARPBOOK_CUDA=AUTO"}});
  };
  EXPECT_TRUE(ended(configure("8.6"), 0, "for GPU target 86"));
  EXPECT_TRUE(ended(configure("6.1"), 0, "emulator only: the chapters need compute capability 70"));
}

TEST(OtherCards, NoFp64LaunchLastsSeconds) {
  Problem in_fp64 = matmul_problem();
  in_fp64.operands = [](const Shape& shape) -> std::vector<Layout> {
    return {{"a", shape[0], shape[2], Number::float64}};
  };
  const auto card = [](int capability, int multiprocessors) {
    DeviceFacts facts;
    facts.capability = capability;
    facts.multiprocessors = multiprocessors;
    facts.peak_clock_mhz = 1590;
    return facts;
  };
  const Shape large{8192, 8192, 8192};
  EXPECT_EQ(too_slow_in_fp64(in_fp64, large, card(75, 40)), "would take 4 s");
  EXPECT_EQ(too_slow_in_fp64(in_fp64, {2048, 2048, 2048}, card(75, 40)), std::nullopt);
  EXPECT_EQ(too_slow_in_fp64(in_fp64, large, card(90, 132)), std::nullopt);
  EXPECT_EQ(too_slow_in_fp64(matmul_problem(), large, card(75, 40)), std::nullopt);
}

// WARPBOOK_EVERY_CARD=1 runs every section of every chapter, which takes about ten minutes.
TEST(MaintainerOtherCards, EachChapterRunsOrSaysWhyNot) {
  const bool runs_all = std::getenv("WARPBOOK_EVERY_CARD") != nullptr;
  const std::map<std::string, std::string> skipping{{"08_tensor_cores", "needs a 9.0 GPU"},
                                                    {"15_softmax", "needs a 9.0 GPU"},
                                                    {"16_attention", "needs a 9.0 GPU"}};
  for (const fs::path& folder : entries_of(source_path("chapters"))) {
    const std::string chapter = folder.filename();
    if (!fs::is_directory(folder) || (!runs_all && !skipping.contains(chapter))) continue;
    for (const std::string card : {"t4", "rtx3070", "rtx5090"}) {
      std::vector<std::string> flags{"--emulate", card};
      if (!runs_all) flags.emplace_back("--tour");
      const Finished finished = run_program(chapter + "-emulated", flags);
      EXPECT_TRUE(
          ended(finished, 0, skipping.contains(chapter) ? skipping.at(chapter) : "the limits of"))
          << chapter << " on " << card;
      if (chapter == "16_attention") {
        EXPECT_EQ(contains(finished.output, "needs 8.0 or later"), card == "t4");
      }
    }
  }
}

TEST(OtherCards, AnEstimateIsOfItsOwnCardWhateverIsEmulated) {
  const auto estimate = [](std::vector<std::string> flags) {
    flags.insert(flags.end(), {"--card=h100", "--step=lane-bins", "--size=4000000"});
    const std::string output = run_program("10_histogram-emulated", flags).output;
    return output.substr(output.find('~'), 8);
  };
  EXPECT_EQ(estimate({"--emulate=t4"}), estimate({}));
}

}  // namespace warpbook::other_cards
