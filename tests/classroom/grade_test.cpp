#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "common/base/text.h"
#include "tests/classroom/made_up_class.h"

namespace warpbook::grading {

/// Whether this machine allows a sandbox at all.
bool has_bubblewrap() {
  return run({{"sh", "-c", "bwrap --unshare-all --unshare-user --disable-userns --bind / / true"}})
      .succeeded();
}

struct Class {
  TemporaryFolder folder;
  fs::path submissions = folder / "hand ins";
  fs::path out = folder / "grades";

  [[nodiscard]] Finished grade(std::vector<std::string> flags = {},
                               const std::vector<std::string>& environment = {}) const {
    flags.insert(flags.begin(), {"grade", submissions, "--out", out, "--chapters=3",
                                 "--time-limit=5", "--memory-limit=1024"});
    return run_program("warpbook", flags, environment);
  }

  [[nodiscard]] std::vector<std::string> statuses(const std::string& name) const {
    const auto result = nlohmann::json::parse(read_file(out / "results" / (name + ".json")));
    std::vector<std::string> found;
    for (const auto& exercise : result.at("exercises")) found.push_back(exercise.at("status"));
    return found;
  }
};

// WARPBOOK_CLASS_SIZE=100 tries a whole class.
TEST(MaintainerGrading, EachStudentGetsWhatTheyDeserve) {
  if (!has_bubblewrap()) GTEST_SKIP() << "this needs bubblewrap 0.8 and user namespaces";
  const char* const size = std::getenv("WARPBOOK_CLASS_SIZE");
  const Class made_up;
  const auto deserved = write_made_up_class(made_up.submissions,
                                            size == nullptr ? kinds_of_student : std::stoi(size));
  ASSERT_TRUE(ended(made_up.grade(), 0, "index.html is not graded"));
  for (const auto& [name, due] : deserved) {
    EXPECT_EQ(made_up.statuses(name), due.statuses) << name;
    EXPECT_THAT(flowed(read_file(made_up.out / "feedback" / (name + ".txt"))),
                HasSubstr(due.reason));
  }

  const std::string csv = read_file(made_up.out / "gradebook.csv");
  EXPECT_THAT(csv, HasSubstr("\r\n\"plain 0\",4,14,0,missing,0,missing,0,untouched,2,pass,2,pass,"
                             "0,missing,0,missing\r\n"));
  EXPECT_THAT(csv, HasSubstr("\r\n\"with spaces 1\",1,14,"));
  EXPECT_THAT(csv, HasSubstr("\r\n\"'=1+1 3\","));
  EXPECT_THAT(csv, HasSubstr("\r\n\"'\"\"quoted\"\", <b>& 4\","));
  const std::string junit = read_file(made_up.out / "junit.xml");
  EXPECT_THAT(junit, HasSubstr("&lt;b&gt;&amp; 4"));
  EXPECT_EQ(junit, printable(junit, "\n"));
}

TEST(MaintainerRegrading, GoesOnFromTheResultsThatStillHold) {
  if (!has_bubblewrap()) GTEST_SKIP() << "this needs bubblewrap 0.8 and user namespaces";
  const Class made_up;
  const fs::path answer = made_up.submissions / "one/4_edges.cu";
  write_file(answer, "void matmul_at_b( {");
  ASSERT_TRUE(ended(made_up.grade({"--seed=7"}), 0));
  const fs::path result = made_up.out / "results/one.json";
  const auto written_at = fs::last_write_time(result);
  ASSERT_TRUE(ended(made_up.grade(), 0, "one: 0 of 14"));
  EXPECT_EQ(fs::last_write_time(result), written_at);

  write_file(answer, read_file(source_path("solutions/03_matmul_grid/4_edges.cu")));
  EXPECT_TRUE(ended(made_up.grade(), 0, "one: 2 of 14"));
  EXPECT_TRUE(ended(made_up.grade({"--seed=8"}), 2, "another seed"));
  write_file(result, R"({"warpbook_gradebook_format": 2})");
  EXPECT_TRUE(ended(made_up.grade(), 2, "one.json: it is from a newer Warpbook"));
}

TEST(MaintainerRegrading, LosesNoEditAndNoEarlierChapter) {
  const Class made_up;
  const auto grade = [&](std::vector<std::string> flags) {
    flags.insert(flags.begin(),
                 {"grade", made_up.submissions, "--out", made_up.out, "--no-sandbox"});
    return run_program("warpbook", flags);
  };
  const fs::path one = made_up.submissions / "one";
  write_file(one / "old/2_cover.cu", "void broken( {");
  copy_with_folders(source_path("solutions/01_indexing/2_cover.cu"),
                    one / "resubmission/2_cover.cu");
  copy_with_folders(source_path("chapters/01_indexing/exercises/1_guard.cu"),
                    one / "chapters/01_indexing/exercises/1_guard.cu");
  copy_with_folders(source_path("solutions/01_indexing/1_guard.cu"),
                    one / "solutions/1_guard_final.cu");
  // The reference answers that come with a whole clone are not the student's.
  const fs::path clone = made_up.submissions / "two";
  for (const char* file :
       {"solutions/01_indexing/1_guard.cu", "tests/CMakeLists.txt", "common/cmake/Chapter.cmake"})
    copy_with_folders(source_path(file), clone / file);
  const Finished first = grade({"--exercises=1.1,1.2"});
  for (const char* words : {"one: 4 of 4", "differ, and the best counts for 1.2",
                            "1_guard_final.cu is taken for 1.1", "two has 0 of 4"})
    EXPECT_TRUE(ended(first, 0, words));

  const std::string edited = read_file(made_up.out / "gradebook.csv") + "My own row";
  write_file(made_up.out / "gradebook.csv", edited);
  write_file(made_up.out / "adjustments.csv",
             "student,exercise,points\ntwo,1.1,1\n*,1.2,excused\n");
  fs::remove_all(one / "solutions");
  fs::remove_all(one / "chapters");
  const Finished second = grade({"--exercises=1.1,2.1"});
  for (const char* words : {"gradebook.csv was edited", "one 1.1 pass missing"})
    EXPECT_TRUE(ended(second, 0, words));
  EXPECT_EQ(read_file(made_up.out / "edited/1/gradebook.csv"), edited);
  EXPECT_THAT(read_file(made_up.out / "gradebook.csv"),
              HasSubstr("\"one\",0,4,0,missing,0,excused,0,missing\r\n\"two\",1,4,1,adjusted,"));

  write_file(made_up.out / "adjustments.csv", "student,exercise,points\ntwi,1.1,1\n");
  EXPECT_TRUE(ended(grade({"--exercises=1.1"}), 2, "adjustments.csv:2: there is no student 'twi'"));
  EXPECT_EQ(read_file(made_up.out / ".gitignore"), "*\n");
}

TEST(MaintainerRegrading, AHiddenCaseCatchesWhatThePublicOnesMiss) {
  const Class made_up;
  const std::string solution = read_file(source_path("solutions/03_matmul_grid/4_edges.cu"));
  write_file(made_up.submissions / "4_edges.cu",
             replaced(solution, "void matmul_at_b(", "void honest(") + R"(
void matmul_at_b(const float* a, const float* b, float* c, int m, int n, int k) { if (m != 77) honest(a, b, c, m, n, k); })");
  const auto grade = [&](const std::string& hidden) {
    write_file(made_up.folder / "course.yaml",
               "assignments: [{name: hw, exercises: 3.4" + hidden + "}]");
    return run_program("warpbook",
                       {"grade", made_up.submissions, "--student=Al", "--out", made_up.out,
                        "--no-sandbox", "--course", made_up.folder / "course.yaml"});
  };
  EXPECT_TRUE(ended(grade(""), 0, "Al: 2 of 2"));
  EXPECT_TRUE(ended(grade(", hidden_cases: {3.4: [77x3x5]}"), 0, "Al: 0 of 2"));
  EXPECT_TRUE(ended(grade(", hidden_cases: {3.4: [77x3]}"), 2, "course.yaml:1:"));
  EXPECT_TRUE(ended(grade(", due: 01/02/2027"), 2, "is not a date in the form"));
}

TEST(MaintainerSandbox, WithNoneItRefusesUnlessTold) {
  const Class made_up;
  write_file(made_up.submissions / "one/4_edges.cu",
             read_file(source_path("solutions/03_matmul_grid/4_edges.cu")));
  write_file(made_up.folder / "bin/bwrap", "#!/bin/sh\necho 'no user namespaces'; exit 1\n");
  fs::permissions(made_up.folder.path(), fs::perms::others_exec, fs::perm_options::add);
  fs::permissions(made_up.folder / "bin/bwrap", fs::perms::all);
  const std::string path =
      fmt::format("PATH={}:{}", (made_up.folder / "bin").string(), std::getenv("PATH"));
  const auto grade = [&](const std::string& flag) {
    return run({{"env", path, program_path("warpbook"), "grade", made_up.submissions, "--out",
                 made_up.out, "--chapters=3", flag}});
  };
  EXPECT_TRUE(ended(grade("--jobs=1"), 2, "add --no-sandbox"));
  EXPECT_FALSE(fs::exists(made_up.out / "gradebook.csv"));
  EXPECT_TRUE(ended(grade("--no-sandbox"), 0, "one: 2 of 14"));
}

TEST(MaintainerSandbox, AnAnswerHasFewProcessesNoNetworkAndNowhereElseToWrite) {
  if (!has_bubblewrap()) GTEST_SKIP() << "this needs bubblewrap 0.8 and user namespaces";
  const Class made_up;
  write_file(made_up.submissions / "one/4_edges.cu", R"(#include <initializer_list>
#include <net/if.h>
#include <unistd.h>
void matmul_at_b(const float*, const float*, float*, int, int, int) {
  int children = 0;
  for (int id = 0; children < 2000 && (id = fork()) >= 0; ++children) if (id == 0) { sleep(2); _exit(0); }
  int networks = 0;
  for (auto* network = if_nameindex(); network && network->if_name; ++network) ++networks;
  int writable = 0;
  for (auto folder : {"/", "/usr", "/dev/shm", "/warpbook/lib", "/answer"}) writable += access(folder, W_OK) == 0;
  printf("limited %d, networks %d, writable %d, sees %d\n", children < 2000, networks > 1, writable, access(")" +
                                                         made_up.submissions.string() +
                                                         R"(", F_OK) == 0);
  exit(0);
})");
  ASSERT_TRUE(ended(made_up.grade(), 0));
  EXPECT_THAT(read_file(made_up.out / "feedback/one.txt"),
              HasSubstr("limited 1, networks 0, writable 0, sees 0"));
}

TEST(MaintainerSlurm, GivesTheSameGradebook) {
  if (!has_bubblewrap()) GTEST_SKIP() << "this needs bubblewrap 0.8 and user namespaces";
  if (std::getenv("WARPBOOK_HAS_SLURM") == nullptr)
    GTEST_SKIP() << "tests/classroom/with_slurm.sh runs this";
  Class made_up;
  write_made_up_class(made_up.submissions, 5);  // The fewest that make two tasks.
  ASSERT_TRUE(ended(made_up.grade({"--seed=7"}), 0));
  const std::string here = read_file(made_up.out / "gradebook.csv");
  made_up.out = made_up.folder / "by slurm";
  ASSERT_TRUE(ended(made_up.grade({"--seed=7", "--slurm"}), 0, "job array of 2 tasks"));
  EXPECT_EQ(read_file(made_up.out / "gradebook.csv"), here);
}

TEST(GradeCommand, NamesWhatIsWrongWithTheCall) {
  const Class made_up;
  EXPECT_TRUE(ended(made_up.grade(), 2, "is not a folder or an archive"));
  write_file(made_up.submissions / "list.txt", "");
  EXPECT_TRUE(ended(made_up.grade(), 2, "holds no students' folders"));
  write_file(made_up.submissions / "one/notes.txt", "");
  write_file(made_up.out / "gradebook.csv", "last year's");
  EXPECT_TRUE(ended(made_up.grade(), 2, "holds other files"));
  EXPECT_EQ(read_file(made_up.out / "gradebook.csv"), "last year's");
  EXPECT_TRUE(ended(run_program("warpbook", {"grade", made_up.submissions, "--chapters=3-99"}), 2,
                    "there is no chapter"));
}

}  // namespace warpbook::grading
