#include "common/cuda/architectures.h"
#include "common/cuda/checkup.h"
#include "common/cuda/nvcc.h"
#include "tests/support/programs.h"

namespace warpbook::toolkit {

TEST(Architectures, AreLookedUpByBothDigitsAndUnknownStaysUnknown) {
  EXPECT_EQ(published_for(80)->fp64, 32);
  EXPECT_EQ(published_for(86)->fp64, 2);
  EXPECT_EQ(published_for(103)->fp64, 2);
  EXPECT_EQ(published_for(87)->fp64, std::nullopt);
  EXPECT_EQ(published_for(88), nullptr);
  EXPECT_EQ(occupancy(88, 256, 32, 0), std::nullopt);
}

TEST(Architectures, OccupancyFollowsTheTightestLimit) {
  EXPECT_EQ(occupancy(90, 256, 32, 0), 1);
  EXPECT_EQ(occupancy(90, 256, 33, 0), 0.75);
  EXPECT_EQ(occupancy(90, 256, 32, 100 * 1024), 0.25);
  EXPECT_EQ(occupancy(90, 32, 32, 0), 0.5);
  EXPECT_EQ(occupancy(75, 1024, 65, 0), 0);
}

TEST(CompilerReports, AreRead) {
  const Resources used = parse_resources(R"(ptxas info    : 24 bytes gmem
ptxas info    : Compiling entry function 'mix' for 'sm_90'
ptxas info    : Function properties for mix
    96 bytes stack frame, 72 bytes spill stores, 80 bytes spill loads
ptxas info    : Used 128 registers, used 1 barriers, 96 bytes cumulative stack size, 256 bytes smem
)")
                             .at("mix");
  EXPECT_EQ(std::tuple(used.registers, used.stack_bytes, used.spill_bytes, used.shared_bytes),
            std::tuple(128, 96, 72, 256));
  EXPECT_EQ(fp64_instructions("\t.reg .f64 %fd<3>;\n\tcvt.f64.f32 %fd1, %f1;\n\tmul.f64 %fd2, "
                              "%fd1, %fd1;\n\tadd.f32 %f2, %f1, %f1;"),
            2);
}

/// What the doctor says of a machine where all fits, after one change to it.
template <class Change>
std::string checkup_after(Change change) {
  Machine machine{{0, 13000, "A card", 86}, 13000, {75, 80, 86, 90}, {86}};
  change(machine);
  std::string words;
  for (const Misfit& misfit : misfits_of(machine)) {
    words += (misfit.stops_gpu_runs ? "Problem: " : "Note: ") + misfit.what + " " + misfit.remedy;
  }
  return words;
}

TEST(Doctor, NamesEachMismatchAndItsRemedy) {
  using testing::ContainsRegex;
  EXPECT_EQ(checkup_after([](Machine&) {}), "");
  EXPECT_EQ(checkup_after([](Machine& machine) { machine.built_targets = {80}; }), "");
  EXPECT_THAT(checkup_after([](Machine& machine) { machine.gpu = {35}; }),
              ContainsRegex("Note.*No NVIDIA driver"));
  EXPECT_THAT(checkup_after([](Machine& machine) { machine.gpu.error = 34; }),
              ContainsRegex("Problem.*LD_LIBRARY_PATH"));
  EXPECT_THAT(checkup_after([](Machine& machine) { machine.gpu.error = 100; }),
              HasSubstr("CUDA_VISIBLE_DEVICES"));
  EXPECT_THAT(checkup_after([](Machine& machine) { machine.gpu.error = 803; }),
              ContainsRegex("Problem.*Restart"));
  EXPECT_THAT(checkup_after([](Machine& machine) { machine.gpu.driver = 12080; }),
              ContainsRegex("error 35.*supports CUDA 12.8"));
  EXPECT_THAT(checkup_after([](Machine& machine) { machine.gpu.capability = 70; }),
              ContainsRegex("too new.*CUDA 12.9"));
  EXPECT_THAT(checkup_after([](Machine& machine) { machine.gpu.capability = 61; }),
              ContainsRegex("Note.*need compute capability 7.0"));
  EXPECT_THAT(checkup_after([](Machine& machine) { machine.toolkit = 13010; }),
              ContainsRegex("Note.*no PTX"));
  EXPECT_THAT(checkup_after([](Machine& machine) { machine.gpu.error = 804; }),
              HasSubstr("cuda-compat"));
  EXPECT_THAT(checkup_after([](Machine& machine) { machine.gpu.capability = 120; }),
              ContainsRegex("too old.*12.8 or later"));
  EXPECT_THAT(checkup_after([](Machine& machine) { machine.built_targets = {90}; }),
              HasSubstr("error 209"));
  EXPECT_THAT(checkup_after([](Machine& machine) {
                machine.built_targets = {75};
                machine.toolkit = 13010;
              }),
              HasSubstr("error 222"));
  EXPECT_THAT(checkup_after([](Machine& machine) { machine.toolkit = 0; }),
              HasSubstr("no CUDA Toolkit"));
  EXPECT_THAT(checkup_after([](Machine& machine) { machine.counters_need_root = true; }),
              HasSubstr("ERR_NVGPUCTRPERM"));
}

TEST(Doctor, RunsOnAnyMachine) {
  const Finished finished =
      run_program("warpbook", {"doctor"}, {"CUDA_VISIBLE_DEVICES=", "NVIDIA_TF32_OVERRIDE=1"});
  EXPECT_TRUE(ended(finished, 0, "CUDA finds no GPU"));
  EXPECT_THAT(finished.output, HasSubstr("NVIDIA_TF32_OVERRIDE is set"));
}

}  // namespace warpbook::toolkit
