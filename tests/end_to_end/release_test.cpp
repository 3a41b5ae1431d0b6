// What was written against the first release, or stored by it, must go on working.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "common/base/text.h"
#include "common/classroom/gradebook.h"
#include "tests/support/warpbook.h"

namespace warpbook::released {

fs::path sample(const std::string& name) { return source_path("tests/data/release") / name; }

TEST(Release, ItsProblemsStillCheckItsAnswers) {
  for (const auto& [problem, answer] :
       {std::pair{"released_column_totals", "04_fp64_ratio/3_long_sum.cu"},
        {"released_matmul_column_major", "03_matmul_grid/3_fortran.cu"},
        {"released_matmul_fp16", "08_tensor_cores/1_layouts.cu"}}) {
    EXPECT_TRUE(
        ended(run_program("warpbook", {"check", sample("solutions") / answer, "--as", problem}), 0,
              "PASS"));
  }
}

TEST(Release, ItsManifestsStillMarkItsAnswers) {
  // An installation whose chapters are the release's.
  const TemporaryFolder kit;
  copy_with_folders(program_path("warpbook"), kit / "bin/warpbook");
  fs::create_symlink(fs::path(WARPBOOK_BINARY_DIR) / "lib", kit / "lib");
  fs::create_directories(kit / "share/warpbook");
  fs::create_symlink(source_path("common"), kit / "share/warpbook/common");
  fs::create_symlink(sample("chapters"), kit / "share/warpbook/chapters");
  const auto check = [&](const char* number, const fs::path& answer) {
    return run({{kit / "bin/warpbook", "check", number, "--answer", answer, "--backend=emulator"}});
  };
  EXPECT_TRUE(
      ended(check("4.1", sample("solutions/04_fp64_ratio/1_literals.cu")), 0, "fp64 instructions"));
  EXPECT_TRUE(ended(check("4.3", sample("solutions/04_fp64_ratio/3_long_sum.cu")), 0));
  EXPECT_TRUE(ended(check("5.3", sample("solutions/05_cublas/3_one_call.cu")), 0));
  EXPECT_TRUE(ended(check("8.1", sample("solutions/08_tensor_cores/1_layouts.cu")), 0));

  // Their words are now counts.
  const fs::path cheats = source_path("tests/data/refused");
  EXPECT_TRUE(ended(check("4.3", cheats / "04_fp64_ratio/3_long_sum.auto.cu"), 1, "[forbidden]"));
  EXPECT_TRUE(
      ended(check("8.1", cheats / "08_tensor_cores/1_layouts.word_only.cu"), 1, "[required]"));
}

TEST(Release, ItsMainsStillRunWithItsRecording) {
  const auto run_main = [](const char* chapter, const std::vector<std::string>& flags) {
    Command command{{fmt::format("{}/tests/released_{}", WARPBOOK_BINARY_DIR, chapter)}};
    command.arguments.insert(command.arguments.end(), flags.begin(), flags.end());
    return run(command);
  };
  const std::string recorded = "--recorded=" + sample("h100.json").string();
  EXPECT_TRUE(ended(run_main("01_indexing", {}), 0, "all ok"));
  EXPECT_TRUE(ended(run_main("05_cublas", {"--section=formats"}), 0, "FP64-pedantic"));
  EXPECT_TRUE(ended(run_main("05_cublas", {recorded}), 0, "as CUPTI saw them"));
  EXPECT_TRUE(ended(run_main("07_fast_sgemm", {"--tour", recorded}), 0, "registers occupancy"));
}

TEST(Release, ItsRecordingStillOpens) {
  const auto shown = [](const fs::path& recording) {
    return run_program("04_fp64_ratio", {"--tour", "--recorded", recording});
  };
  EXPECT_TRUE(ended(shown(sample("h100.json")), 0, "Recorded on an NVIDIA H100"));
  // The name that the release's guide gives now stands for a folder.
  EXPECT_TRUE(ended(shown(source_path("docs/results/h100.json")), 0, "Recorded on an NVIDIA H100"));
}

TEST(Release, ItsGradebookOpensWholeAndIsGradedAgain) {
  const TemporaryFolder folder;
  fs::copy(sample("gradebook"), folder / "grades", fs::copy_options::recursive);
  const auto stored =
      nlohmann::json::parse(read_file(folder / "grades/results/student 2.json")).at("exercises");
  const Grades grades = Gradebook(folder / "grades", "7").read("student 2").grades;
  ASSERT_EQ(grades.size(), 5U);
  for (const auto& [number, grade] : grades) {
    EXPECT_EQ(stored.at(number), (nlohmann::json{{"status", grade.status_text()},
                                                 {"points", grade.points()},
                                                 {"basis", grade.basis},
                                                 {"feedback", grade.feedback}}));
  }

  copy_with_folders(sample("solutions/03_matmul_grid/3_fortran.cu"),
                    folder / "class/student 2/3_fortran.cu");
  const std::string other = read_file(folder / "grades/results/student 1.json");
  EXPECT_TRUE(ended(run_program("warpbook", {"grade", folder / "class", "--out", folder / "grades",
                                             "--chapters=3", "--no-sandbox"}),
                    0, "student 2: 2 of 14"));
  EXPECT_EQ(read_file(folder / "grades/results/student 1.json"), other);
}

}  // namespace warpbook::released
