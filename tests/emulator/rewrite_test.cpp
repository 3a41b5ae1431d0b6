#include "common/emulator/rewrite/rewrite.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "common/base/text.h"
#include "tests/support/warpbook.h"

namespace warpbook::rewriting {

using Pieces = std::vector<std::string>;

const std::string preamble = R"(// Übung 3: 転置 <<<not, a launch>>>
#include <iostream>
#include <vector>
template <class T> struct Box { static constexpr int size = 1; };
__global__ void plain(int* count) { ++*count; }
__global__ void twice(int* count) { ++*count; }
__global__ void twice(float*) {}
template <class T> __global__ void deduced(T* count) { __shared__ T one, two[2]; one = 1; *count += one; }
namespace outer::inner { template <class T, int N> __global__ void given(int* count) { *count += N; } }
#define LAUNCH(kernel, ...) kernel<<<1, \
  1>>>(__VA_ARGS__)
#define CONFIG(grid, block) <<<grid, block>>>
#define PASTED(start, end) start##end<<<1, 1>>>(count)
template <class T> std::ostream& operator<<(std::ostream& out, Box<T>) { return out; }
int main() {
  int* count; cudaMallocManaged(&count, 4); *count = 0;
  void (*table[])(int*) = {plain};
)";

/// Each of these launches one thread, once. A space marks where other white space may go.
const Pieces launches{
    "plain <<< 1 , 1 >>> ( count );",
    "plain << < 1, 1 >> > (count);",
    "twice <<< dim3(1,1) , 1 , 0 , 0 >>> (count);",
    "deduced <<< 1'000/1'000 , (8>>3) >>> (count);",
    "::outer::inner::given <Box<Box<int>>,1> <<< 1 , Box<Box<Box<int>>>::size >>> (count);",
    "outer::inner::given<int,(2>1)><<<1,1>>>(count);",
    "if(count) plain <<< 1,1 >>> (count); else plain<<<9,9>>>(count);",
    "table[0] <<< 1,1 >>> (count);",
    "(*table[0]) <<< 1,1 >>> (count);",
    "[&]{ plain <<< 1,1 >>> (count); }();",
    "LAUNCH( deduced<int> , count );",
    "plain CONFIG(1,1) (count);",
    "PASTED(pla,in);",
};

/// None of these launches anything, and the rewrite must leave them alone.
const Pieces decoys{
    "// plain<<<1, 1>>>(count); it's é",
    "/* __shared__ int x; \n plain<<<1, 1>>>(count); */",
    "// continued \\\n plain<<<1, 1>>>(count);",
    R"-((void)"plain<<<1, 1>>>(count); \" __shared__ ñ";)-",
    "(void)R\"x(\" plain<<<1, 1>>>(count); )\" \n )x\";",
    R"((void)'"'; (void)'\''; (void)'<';)",
    "(void)std::vector<std::vector<std::vector<int>>>();",
    "operator<<<int>(std::cout, Box<int>());",
    "#if 0\n  it's not C++ \n#endif",
};

struct Sample {
  std::string source = preamble;
  int launch_count = 0;
  int last_line = 0;

  explicit Sample(unsigned seed) {
    std::mt19937 random(seed);
    const auto any_of = [&](const Pieces& pieces) { return pieces[random() % pieces.size()]; };
    for (int piece = 0; piece < 60; ++piece) {
      if (random() % 2 == 0) {
        source += any_of(decoys) + "\n";
        continue;
      }
      ++launch_count;
      for (const std::string& word : split(any_of(launches), ' ')) {
        source += word + any_of({" ", "\t", "\n", " /* >>> */ ", " // <<<\n"});
      }
      source += "\n";
    }
    last_line = 1 + static_cast<int>(std::count(source.begin(), source.end(), '\n'));
    source += "plain<<<1, 1>>>(count); cudaDeviceSynchronize(); printf(\"%d\", *count - 1); }";
    if (seed % 2 == 1) source = join(split(source, '\n'), "\r\n");
    if (seed / 2 % 2 == 1) source.insert(0, "\xEF\xBB\xBF");
  }
};

TEST(Rewrite, EveryLaunchRunsOnceAndLinesStayPut) {
  for (unsigned seed = 0; seed < 8; ++seed) {
    const Sample sample(seed);
    const Answer answer = ask_about("explain", sample.source);
    ASSERT_EQ(answer.status, 0) << "seed " << seed << ": " << answer.words();
    EXPECT_EQ(answer.json.at("output"), std::to_string(sample.launch_count)) << "seed " << seed;
    EXPECT_EQ(answer.json.at("launches").back().at("line"), sample.last_line) << "seed " << seed;
  }
}

TEST(Rewrite, LeavesCommentsStringsAndTemplatesAlone) {
  for (const std::string& decoy : decoys) EXPECT_EQ(emulator::rewrite_source(decoy), decoy);
}

TEST(Rewrite, KeepsTheLinesOfAFileThatIsCutUpAtRandom) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    std::string source = Sample(seed).source;
    for (int cut = 0; cut < 10; ++cut) source.erase(random() % source.size(), random() % 40);
    const std::string rewritten = emulator::rewrite_source(source);
    EXPECT_EQ(std::count(rewritten.begin(), rewritten.end(), '\n'),
              std::count(source.begin(), source.end(), '\n'))
        << "seed " << seed;
  }
}

TEST(Rewrite, FollowsQuotedHeaders) {
  const TemporaryFolder folder;
  write_file(
      folder / "my kernels.cuh",
      "#pragma once\n__global__ void bad(int* p) {\n  __shared__ int s[2];\n  s[2] = 0;\n}\n");
  write_file(folder / "main.cu",
             "#include \"my kernels.cuh\"\nint main() { bad<<<1, 1>>>(nullptr); }\n");
  const Answer answer = ask_warpbook({"explain", folder / "main.cu"});
  ASSERT_THAT(answer.kinds(), testing::ElementsAre("out_of_bounds"));
  EXPECT_EQ(answer.json["faults"][0]["locations"][0]["file"], (folder / "my kernels.cuh").string());
  EXPECT_EQ(answer.json["faults"][0]["locations"][0]["line"], 4);
}

}  // namespace warpbook::rewriting
