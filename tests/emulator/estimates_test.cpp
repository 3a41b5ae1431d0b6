#include "tests/support/warpbook.h"

namespace warpbook::estimates {

using nlohmann::json;

/// `launches` may use `x` and `y`, which are 2^22 zeros each.
std::string program(const std::string& kernels, const std::string& launches) {
  return R"(
__device__ int rank() { return blockIdx.x * blockDim.x + threadIdx.x; }
)" + kernels +
         R"(
int main() {
  float *x, *y;
  cudaMalloc(&x, 1 << 24); cudaMemset(x, 0, 1 << 24);
  cudaMalloc(&y, 1 << 24); cudaMemset(y, 0, 1 << 24);
)" + launches +
         "\n  cudaFree(x); cudaFree(y);\n}\n";
}

const std::string copy = "__global__ void copy(float* x, float* y) { y[rank()] = x[rank()]; }";

TEST(Estimates, NameEachKindOfLimiterAndTheLineThatFeedsIt) {
  const std::string source = program(copy + R"(
__global__ void dram(float4* x, float* y) { if (x[rank()].x > 0) *y = 1; }  // dram
__global__ void l2(float* y) { y[rank() % 1024 * 256 + rank() / 1024] = 1; }  // l2
__global__ void l1(float* y) {
  __shared__ float tile[1024];
  for (int i = threadIdx.x; i < 1024; i += 256) tile[i] = i;
  __syncthreads();
  float sum = 0;
  for (int i = 0; i < 32; ++i) sum += tile[threadIdx.x % 32 * 32 + (i + blockIdx.x) % 32];  // l1
  y[rank()] = sum;
}
__global__ void fp64(float* y) {
  double value = y[rank()];
  for (int i = 0; i < 512; ++i) value = value * value + value;  // fp64
  y[rank()] = value;
}
__global__ void atomics(float* x, float* y) { atomicAdd(y, x[rank()]); }  // atomics
__global__ void latency(const int* x, float* y) {
  int place = rank() % 32;
  for (int i = 0; i < 256; ++i) place += x[place] + 32;  // latency
  y[rank()] = place;
}
__global__ void blocks(float* y) {
  float value = y[rank()];
  for (int i = 0; i < 4096; ++i) value = value * value + value;
  y[rank()] = value;
})",
                                     R"(
  dram<<<4096, 256>>>((float4*)x, y);
  l2<<<1024, 256>>>(y);
  l1<<<1056, 256>>>(y);
  fp64<<<1056, 256>>>(x);
  atomics<<<256, 256>>>(x, y);
  latency<<<132, 32>>>((int*)x, y);
  blocks<<<2, 1024>>>(x);
  copy<<<1, 32>>>(x, y);)");
  const Answer answer = ask_about("explain", source);
  ASSERT_EQ(answer.json["launches"].size(), 8) << answer.words();
  for (const json& launch : answer.json["launches"]) {
    const std::string kernel = launch["kernel"];
    const json& estimate = launch["estimate"];
    EXPECT_EQ(estimate["card"], "h100");
    EXPECT_EQ(estimate["limiter"], kernel == "copy" ? "launch" : kernel) << estimate["limits"];
    EXPECT_GE(estimate["seconds"], estimate["limits"][estimate["limiter"].get<std::string>()]);
    if (kernel == "copy" || kernel == "blocks") continue;
    EXPECT_EQ(std::set<int>{estimate["lines"].at(0)["line"].get<int>()},
              lines_with(source, "// " + kernel));
  }
}

TEST(Estimates, DifferFromCardToCard) {
  const Answer answer =
      ask_warpbook({"explain", source_path("docs/examples/doubles.cu"), "--card", "H100,RTX 3070"});
  const json& estimates = answer.json["launches"].at(0)["estimates"];
  EXPECT_EQ(estimates.at(0)["limiter"], "dram");
  EXPECT_EQ(estimates.at(1)["limiter"], "fp64");
  EXPECT_GT(estimates[0]["known_error"], 0);
  EXPECT_TRUE(estimates[1]["known_error"].is_null());
}

TEST(Estimates, GiveOccupancyItsCauseAndKnowWhatWouldNotRun) {
  const Answer answer = ask_about("explain",
                                  program(copy + R"(
__global__ void __launch_bounds__(256) hungry(float* x) {
  float own[96];
  for (int i = 0; i < 96; ++i) own[i] = x[i * 1024 + rank() % 1024];
  __syncthreads();
  float sum = 0;
  for (int i = 0; i < 96; ++i) sum += own[i] * own[95 - i];
  x[(1 << 20) + rank()] = sum;
})",
                                          R"(
  cudaFuncSetAttribute(copy, cudaFuncAttributeMaxDynamicSharedMemorySize, 80 << 10);
  copy<<<1024, 128, 80 << 10>>>(x, y);
  copy<<<8, 128>>>(x, y);
  copy<<<8192, 32>>>(x, y);
  hungry<<<600, 256>>>(x);)"),
                                  {"--card=h100,t4"});
  const json& launches = answer.json["launches"];
  ASSERT_EQ(launches.size(), 4) << answer.words();
  EXPECT_EQ(launches[0]["estimate"]["occupancy_cause"], "shared memory");
  EXPECT_EQ(launches[0]["estimate"]["occupancy"], 8.0 / 64);
  EXPECT_TRUE(launches[0]["estimates"][1]["seconds"].is_null());
  EXPECT_THAT(launches[0]["estimates"][1]["obstacle"], HasSubstr("shared memory"));
  EXPECT_EQ(launches[1]["estimate"]["occupancy_cause"], "grid size");
  EXPECT_EQ(launches[2]["estimate"]["occupancy_cause"], "block slots");
  EXPECT_EQ(launches[3]["estimate"]["occupancy_cause"], "registers");
  EXPECT_GE(launches[3]["estimate"]["registers"], 96);
}

TEST(Estimates, LetAProgramSizeItsGridForTheCard) {
  const std::string source = program(copy, R"(
  int count = 0;
  cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, 0);
  copy<<<count, 32>>>(x, y);)");
  EXPECT_EQ(ask_about("explain", source).json["launches"].at(0)["grid"][0], 8);
  EXPECT_EQ(ask_about("explain", source, {"--card=t4"}).json["launches"].at(0)["grid"][0], 40);
}

TEST(Estimates, CountBlocksThatWaitInLine) {
  const std::string source =
      program(R"(
__global__ void in_line(volatile int* flags, int gap) {
  if (threadIdx.x != 0) return;
  if (blockIdx.x >= gap) while (flags[blockIdx.x - gap] == 0) {}
  flags[blockIdx.x] = 1;
})",
              "in_line<<<1000, 32>>>((int*)x, 1); in_line<<<1000, 32>>>((int*)y, 10);");
  const json launches = ask_about("explain", source).json["launches"];
  const auto wait = [&](int index) {
    return launches.at(index)["estimate"]["limits"]["latency"].get<double>();
  };
  EXPECT_NEAR(wait(0) / wait(1), 10, 0.2);
}

TEST(Estimates, SayWhichOfTwoFilesIsFasterAndWhy) {
  const TemporaryFolder folder;
  const std::string slow = folder / "slow.cu";
  const std::string fast = folder / "fast.cu";
  write_file(fast, program(copy, "copy<<<1024, 256>>>(x, y);"));
  write_file(slow, program(copy, "copy<<<1024 * 256, 1>>>(x, y);"));
  const Finished text = run_program("warpbook", {"explain", slow, fast});
  EXPECT_TRUE(ended(text, 0, fast + " is faster than " + slow));
  EXPECT_TRUE(ended(text, 0, "The slower is limited by the launch itself"));

  write_file(fast, program(copy, "copy<<<1, 32>>>(nullptr, y);"));
  const Answer wrong = ask_warpbook({"explain", slow, fast});
  EXPECT_EQ(wrong.status, 1);
  EXPECT_TRUE(wrong.json["comparison"].at(0)["faster"].is_null());
  EXPECT_EQ(wrong.json["launches"].at(1)["program"], fast);
}

TEST(Estimates, CompareTwoAnswers) {
  const std::string slow = source_path("docs/examples/slow.cu");
  const std::string fast = source_path("tests/data/mistakes/correct/transpose_template_deduced.cu");
  const Answer answer = ask_warpbook({"explain", slow, fast, "--as=transpose", "--size=1024"});
  EXPECT_EQ(answer.json["comparison"].at(0)["faster"], fast);
}

TEST(Estimates, JoinAChaptersTableAndTheComparison) {
  const Finished table = run_program(
      "09_reduction-emulated", {"--size=100000", "--step=atomic", "--card=h100", "--card=t4"});
  EXPECT_TRUE(ended(table, 0, "estimated on h100 estimated on t4"));
  // 100,000 additions take turns, at 1.76 ns each.
  EXPECT_THAT(table.output, testing::ContainsRegex("~17[0-9]\\.[0-9] us, atomics"));
  EXPECT_TRUE(ended(table, 0, "unknown for a card that was never measured: t4"));

  const TemporaryFolder folder;
  const Finished compared = run_program(
      "warpbook", {"compare", "--card=t4", "--chapters=9", "--out", folder / "page.html"});
  EXPECT_TRUE(ended(compared, 0, "NVIDIA H200 t4, estimated"));
  EXPECT_THAT(read_file(folder / "page.html"), HasSubstr(R"(<td class="estimated">(~)"));
}

}  // namespace warpbook::estimates
