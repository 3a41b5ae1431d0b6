#include "common/base/markdown.h"
#include "common/base/text.h"
#include "common/workbook/exercise.h"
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
    change_prose(read_file(page), [&](const std::string& line) {
      return change_links(line, [&](const Link& link) {
        EXPECT_TRUE(fs::exists(page.parent_path() / link.path)) << page << link.markdown;
        return "";
      });
    });
  }
  EXPECT_TRUE(ended(run({{"cmake", "-S", copy, "-B", copy / "build", "-DWARPBOOK_CUDA=OFF"}}), 0));
  EXPECT_TRUE(ended(run({{"ctest", "--test-dir", copy / "build", "--show-only"}}), 0,
                    "exercise.05.1_leading"));
  // One of chapter 05's exercises has this problem of chapter 03's.
  EXPECT_TRUE(ended(run({{"cmake", "--build", copy / "build", "--target", "problem_matvec"}}), 0));
  EXPECT_TRUE(ended(run({{copy / "common/cmake/run.sh", "build", "3"}}), 2, "no chapter '3'"));
  EXPECT_TRUE(ended(run_program("warpbook", {"handout", copy / "docs"}), 2, "is in use"));
}

TEST(MaintainerHandout, EachWeekArrivesAsAPullThatLeavesAnswersAlone) {
  const TemporaryFolder folder;
  const auto hand_out = [&](const char* week) {
    return run_program("warpbook",
                       {"handout", folder / "course", "--course",
                        source_path("docs/courses/fourteen-weeks.yaml"), "--week", week});
  };
  const auto shell = [&](const std::string& script) {
    return run(
        {{"env", "-C", folder.path(), "sh", "-ec",
          "git() { command git -c user.name=A -c user.email=a@example.edu \"$@\"; }; " + script}});
  };
  const std::string answer = "chapters/01_indexing/exercises/1_guard.cu";
  ASSERT_TRUE(ended(hand_out("1"), 0, "Wrote 2 chapters"));
  ASSERT_TRUE(
      ended(shell("git clone -q course student; cd student; echo mine > " + answer +
                  "; git commit -qam Mine; "
                  "cd ../course; echo Welcome > SYLLABUS.md; git add -A; git commit -qm Syllabus"),
            0));
  ASSERT_TRUE(ended(hand_out("3"), 0, "now has 4 chapters"));
  EXPECT_TRUE(ended(hand_out("2"), 0, "has all of that already"));
  ASSERT_TRUE(ended(shell("cd student; git pull -q --no-rebase --no-edit"), 0));
  EXPECT_EQ(read_file(folder / "student" / answer), "mine\n");
  for (const char* file : {"SYLLABUS.md", "chapters/03_matmul_grid/exercises.yaml",
                           ".github/workflows/check.yml", ".devcontainer/devcontainer.json"})
    EXPECT_TRUE(fs::exists(folder / "student" / file)) << file;
  EXPECT_THAT(read_file(folder / "student/course.yaml"),
              testing::AllOf(HasSubstr("hw3"), Not(HasSubstr("hw4"))));

  // The handout's course file may name an exercise that has since gone.
  ASSERT_TRUE(
      ended(shell("cd course; sed -i 's/1\\.1,/1.99,/' course.yaml; git commit -qam Old"), 0));
  EXPECT_TRUE(ended(hand_out("2"), 0));

  write_file(folder / "course/SYLLABUS.md", "Not committed");
  EXPECT_TRUE(ended(hand_out("4"), 2, "not committed"));
  EXPECT_TRUE(ended(run_program("warpbook", {"handout", folder / "short", "--course",
                                             source_path("docs/courses/four-weeks.yaml")}),
                    0, "Wrote"));
}

/// A handout is a checkout too, and one that a test may litter. It gets its own bin/warpbook.
fs::path make_checkout(const TemporaryFolder& folder, const std::string& chapters) {
  fs::path checkout = folder / "checkout";
  EXPECT_TRUE(ended(run_program("warpbook", {"handout", checkout, "--chapters", chapters}), 0));
  copy_with_folders(program_path("warpbook"), folder / "bin/warpbook");
  const fs::path libraries = fs::path(WARPBOOK_BINARY_DIR) / "lib";
  fs::copy(libraries, folder / "lib", fs::copy_options::recursive);
  std::vector<std::string> lines = split_lines(read_file(libraries / "toolchain.yaml"));
  lines.at(1) = "  " + checkout.string();
  lines.at(3) = "  " + (folder / "own").string();
  write_file(folder / "lib/toolchain.yaml", join(lines, "\n"));
  return checkout;
}

TEST(MaintainerHandout, AnInstructorsChapterKeepsItsNumberAndItsNames) {
  const TemporaryFolder folder;
  const fs::path checkout = make_checkout(folder, "9");
  const fs::path shipped = checkout / "chapters/09_reduction";
  const fs::path own = checkout / "chapters/09_own";
  for (const char* file : {"exercises/1_warmest.cu", "problems/warmest_reading.cpp"})
    copy_with_folders(shipped / file, own / file);
  write_file(own / "CMakeLists.txt", "");
  write_file(own / "exercises.yaml",
             "- {file: 1_warmest.cu, title: Mine, problem: warmest_reading, starter: x, "
             "fails_with: race, hints: [My own hint.], explanation: Mine}");
  const auto hint = [&](const char* name) {
    return run({{folder / "bin/warpbook", "hint", name}});
  };
  EXPECT_TRUE(ended(hint("9.1"), 0, "My own hint."));
  EXPECT_TRUE(ended(hint("warmest"), 0, "My own hint."));
  EXPECT_TRUE(ended(hint("09_reduction.1"), 0, "A tree works"));

  // Grading checks an answer with a copy of the manifests, which must number them the same way.
  copy_with_folders(source_path("solutions/09_reduction/3_ranges.cu"),
                    folder / "hand ins/one/3_ranges.cu");
  EXPECT_TRUE(ended(run({{folder / "bin/warpbook", "grade", folder / "hand ins", "--out",
                          folder / "grades", "--chapters=09_reduction", "--no-sandbox"}}),
                    0, "one: 2 of 10"));

  const fs::path build = checkout / "build";
  ASSERT_TRUE(ended(run({{"cmake", "-S", checkout, "-B", build, "-DWARPBOOK_CUDA=OFF"}}), 0));
  const Finished targets = run({{"cmake", "--build", build, "--target", "help"}});
  EXPECT_TRUE(ended(targets, 0, "problem_warmest_reading"));
  EXPECT_TRUE(ended(targets, 0, "problem_09_reduction.warmest_reading"));
}

TEST(MaintainerHandout, OwnExercisesGoFromOutsideTheCheckoutToAZipThatIsGraded) {
  const TemporaryFolder folder;
  const fs::path checkout = make_checkout(folder, "1");
  const fs::path own = folder / "own/chapters/20_mine";
  const std::string starter = "// Write transpose.\n";
  write_file(own / "exercises/2_flip.cu", starter);
  write_file(own / "exercises.yaml",
             "- {file: 2_flip.cu, title: Flip, problem: transpose, fails_with: compile_error, "
             "hints: [Flip.], explanation: So, starter: " +
                 fingerprint(starter) + "}");
  write_file(folder / "own/solutions/20_mine/2_flip.cu", "Secret.");
  write_file(folder / "course.yaml",
             "assignments: [{name: hw, exercises: [1.1, 20], hidden_cases: {20.2: [77x5]}}]");
  const auto warpbook = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"env", "-C", folder.path(), folder / "bin/warpbook"});
    return run({words});
  };
  ASSERT_TRUE(ended(warpbook({"handout", "copy", "--course=course.yaml"}), 0,
                    "own folder: chapters/20_mine/exercises"));
  EXPECT_THAT(read_file(folder / "copy/course.yaml"),
              testing::AllOf(HasSubstr("20.2"), Not(HasSubstr("77x5"))));
  EXPECT_FALSE(fs::exists(folder / "copy/solutions"));
  ASSERT_TRUE(ended(run({{"cmake", "-S", checkout, "-B", checkout / "build", "-DWARPBOOK_CUDA=OFF",
                          "-DWARPBOOK_OWN=" + (folder / "own").string()}}),
                    0));
  EXPECT_TRUE(ended(run({{"ctest", "--test-dir", checkout / "build", "--show-only"}}), 0,
                    "solution.20.2_flip"));
  ASSERT_TRUE(ended(warpbook({"autograder", "--course=course.yaml"}), 0, "4 points"));

  // The instructor now works an exercise too, so its starter must come from git.
  const fs::path exercises = checkout / "chapters/01_indexing/exercises";
  write_file(exercises / "1_guard.cu", "#include \"../mine.h\"\n");
  copy_with_folders(source_path("solutions/01_indexing/1_guard.cu"), exercises / "../mine.h");
  EXPECT_TRUE(ended(warpbook({"submit", "hw", "--course=course.yaml"}), 0, "2 of 4 points"));
  ASSERT_TRUE(
      ended(warpbook({"grade", "hw.zip", "--student=Al", "--course=course.yaml", "--no-sandbox"}),
            0, "Al: 2 of 4"));
  EXPECT_THAT(read_file(folder / "grades/hw/gradebook.csv"), HasSubstr("2,pass,0,untouched"));
  EXPECT_TRUE(ended(warpbook({"check", "20"}), 77, "0 of 2 points"));
}

TEST(MaintainerHandout, LeavesOutWhatGitDoesNotTrack) {
  const TemporaryFolder folder;
  const fs::path checkout = make_checkout(folder, "1");
  const auto hand_out = [&](const char* name) {
    return run({{folder / "bin/warpbook", "handout", folder / name}});
  };

  write_file(checkout / "docs/exam key é.md", "42");
  write_file(checkout / "common/ignored.txt", "42");
  write_file(checkout / ".git/info/exclude", "ignored.txt\n");
  EXPECT_TRUE(
      ended(hand_out("copy"), 0, "track them: common/ignored.txt docs/exam key é.md Wrote"));
  EXPECT_FALSE(fs::exists(folder / "copy/docs/exam key é.md"));
  EXPECT_FALSE(fs::exists(folder / "copy/common/ignored.txt"));
  EXPECT_TRUE(fs::exists(folder / "copy/docs/setup.md"));

  run({{"git", "-C", checkout, "rm", "--cached", "chapters/01_indexing/exercises/1_guard.cu"}});
  EXPECT_TRUE(ended(hand_out("second"), 2, "1_guard.cu is an exercise, but git does not track it"));
  fs::remove_all(checkout / ".git");
  EXPECT_TRUE(ended(hand_out("third"), 2, "git init"));
  EXPECT_FALSE(fs::exists(folder / "third"));
}

}  // namespace warpbook::handing_out
