#include "tests/support/warpbook.h"

namespace warpbook::bad_input {

const std::string opening = "void transpose(const float* in, float* out, int rows, int cols) {\n";

void expect_failure(const Answer& answer, const std::string& kind, const std::string& words,
                    int status = 1) {
  EXPECT_EQ(answer.status, status);
  EXPECT_THAT(answer.kinds(), testing::ElementsAre(kind));
  EXPECT_THAT(answer.words(), HasSubstr(words));
}

TEST(BadFiles, WhatIsNoSourceEndsWithStatus2) {
  expect_failure(ask_warpbook({"explain", "absent.cu"}), "bad_call", "cannot read absent.cu", 2);
  expect_failure(ask_warpbook({"explain", source_path("docs")}), "bad_call", "it is a folder", 2);
  expect_failure(ask_about("explain", "int main() {}", {"--answer=other.cu"}), "bad_call",
                 "--answer goes with an exercise", 2);
  expect_failure(ask_about("explain", " \r\n"), "bad_call", "is empty", 2);
  expect_failure(ask_about("explain", std::string("ELF\0\1", 5)), "bad_call", "is a binary file",
                 2);
  expect_failure(ask_about("explain", std::string("\xFF\xFEi\0", 4)), "bad_call", "UTF-16", 2);
  expect_failure(ask_about("explain", "// Title\rint main() {}\r"), "bad_call", "CR alone", 2);
  expect_failure(ask_about("explain", std::string(2 << 20, ';')), "bad_call", "is too large", 2);
}

TEST(BadFiles, BadCallsEndWithStatus2) {
  expect_failure(ask_about("check", ";", {"--as=matmull"}), "bad_call", "Did you mean 'matmul'?",
                 2);
  expect_failure(ask_about("explain", opening + "}", {"--as=transpose", "--size=0"}), "bad_call",
                 "not a size", 2);
  expect_failure(ask_about("explain", opening + "}", {"--as=transpose", "--size=99999"}),
                 "bad_call", "smaller", 2);
  expect_failure(ask_about("check", ";", {"--as=matmul", "--also=5"}), "bad_call",
                 "--also goes with an exercise", 2);
  EXPECT_TRUE(ended(run_program("warpbook", {"explian"}), 2, "Did you mean 'explain'?"));
}

TEST(BadFiles, CompileErrorsPointIntoTheLearnersFile) {
  const Answer typo = ask_about("check", opening + "\n  int x = colz;\n}", {"--as=transpose"});
  expect_failure(typo, "compile_error", "colz");
  EXPECT_EQ(typo.lines(), std::set{3});

  const Answer arguments =
      ask_about("explain", "__global__ void k(int*) {}\nint main() {\n  k<<<1, 1>>>(1, 2);\n}");
  expect_failure(arguments, "compile_error", "does not compile");
  EXPECT_EQ(arguments.lines(), std::set{3});
}

TEST(BadFiles, AMissingFunctionIsNamed) {
  expect_failure(
      ask_about("check", "void transpose(float*, float*, int, int) {}", {"--as=transpose"}),
      "compile_error", "transpose(float const*, float*, int, int)");
  expect_failure(ask_about("explain", opening + "}"), "compile_error", "--as transpose");
}

TEST(BadFiles, UnsupportedCudaIsNamed) {
  expect_failure(ask_about("explain", "#include <cute/tensor.hpp>\nint main() {}"), "unsupported",
                 "CUTLASS");
  expect_failure(ask_about("explain", "int main() { cudaIpcCloseMemHandle(0); }"), "unsupported",
                 "memory that processes share");
  const Answer instruction = ask_about("explain", R"(__global__ void k() {
      asm volatile("pmevent 1;");
    }
    int main() { k<<<1, 1>>>(); })");
  expect_failure(instruction, "unsupported", "pmevent");
  EXPECT_THAT(instruction.lines(), testing::Contains(2));
  expect_failure(ask_about("explain", "int main() { cudaProfilerBegin(); }"), "compile_error",
                 "cudaProfilerBegin");
}

TEST(BadFiles, ABrokenRuleFailsARightAnswer) {
  const TemporaryFolder folder;
  write_file(folder / "wide.cu", R"(
    __global__ void wide(const float* in, float* out, int count) {
      for (int i = threadIdx.x; i < count; i += 32) out[i] = double(in[4 * i]) * in[4 * i + 3] - 1.0 * in[4 * i + 1] * in[4 * i + 2];
    }
    void determinants(const float* in, float* out, int count) { wide<<<1, 32>>>(in, out, count); })");
  EXPECT_TRUE(ended(run_program("warpbook", {"check", "4.2", "--answer", folder / "wide.cu",
                                             "--backend=emulator"}),
                    1, "with no fp64 operations"));
}

TEST(BadRuns, StopAtTheStatedLimits) {
  expect_failure(ask_about("explain", "int main() { for (;;) clock(); }", {"--time-limit=1"}),
                 "time_limit", "1 s");
  expect_failure(
      ask_about("explain", "int main() { for (;;) memset(malloc(1 << 20), 1, 1 << 20); }",
                {"--memory-limit=200"}),
      "memory_limit", "200 MiB");
}

TEST(BadRuns, LeavingEarlyIsNoPass) {
  expect_failure(ask_about("check", opening + "puts(\"pass\"); exit(0); }", {"--as=transpose"}),
                 "exited", "before the check was over");
}

}  // namespace warpbook::bad_input
