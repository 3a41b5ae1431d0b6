#include "common/base/text.h"
#include "common/classroom/hand_ins.h"
#include "tests/classroom/made_up_term.h"

namespace warpbook::downloads {

using term::zipped;
using testing::ElementsAre;

/// "path", or "path: obstacle".
std::vector<std::string> listing(const fs::path& download) {
  std::vector<std::string> lines;
  for (const HandedFile& file : files_of(download, ""))
    lines.push_back(file.path + (file.obstacle.empty() ? "" : ": " + file.obstacle));
  return lines;
}

Finished shell_in(const TemporaryFolder& folder, const std::string& script) {
  return run({{"env", "-C", folder.path(), "sh", "-ec", script}});
}

TEST(Downloads, OneStudentsBadArchiveStopsNoOneElse) {
  const TemporaryFolder folder;
  std::string nested = zipped({{"1_guard.cu", "deep"}});
  for (int depth = 0; depth < 3; ++depth) nested = zipped({{"in.zip", nested}});
  ASSERT_TRUE(ended(shell_in(folder, "truncate -s 1G big; tar -Sczf big.tgz big"), 0));
  write_file(folder / "class.zip", zipped({{"a/big.tgz", read_file(folder / "big.tgz")},
                                           {"b/deep.zip", nested},
                                           {"c/cut.zip", "PK\3\4"},
                                           {"d/Zoë.cu", "fine"},
                                           {"d/long.cu", std::string(2 << 20, ' ')}}));
  EXPECT_THAT(listing(folder / "class.zip"),
              ElementsAre("a/big.tgz/: it unpacks to more than 128 MiB",
                          "b/deep.zip/: its archives lie more than 3 deep",
                          HasSubstr("c/cut.zip/: libarchive says"), "d/Zoë.cu",
                          "d/long.cu: it is larger than 1 MiB"));
}

TEST(Downloads, OnePastALimitIsRefused) {
  const TemporaryFolder folder;
  ASSERT_TRUE(ended(shell_in(folder,
                             "truncate -s 3G big; tar -Sczf big.tgz big; touch a; yes a | head -n "
                             "200001 | tar -czf many.tgz -T -"),
                    0));
  EXPECT_THAT(error_from([&] { listing(folder / "big.tgz"); }), HasSubstr("more than 2 GiB"));
  EXPECT_THAT(error_from([&] { listing(folder / "many.tgz"); }),
              HasSubstr("more than 200,000 files"));
}

TEST(Downloads, NoPathOrLinkLeadsOutside) {
  const TemporaryFolder folder;
  ASSERT_TRUE(ended(
      shell_in(folder,
               "echo x > up.cu; echo x > root.cu; ln -s up.cu link.cu; "
               "tar -Pcf a.tar --transform='s,^up,../up,;s,^root,/root,' up.cu root.cu link.cu"),
      0));
  EXPECT_THAT(listing(folder / "a.tar"), ElementsAre(HasSubstr("up.cu: its path leaves"),
                                                     HasSubstr("root.cu: its path leaves"),
                                                     HasSubstr("link.cu: it is a link")));
}

/// The layout, and then each student's name.
std::vector<std::string> sorted(const std::vector<std::string>& paths,
                                const std::string& layout = "") {
  std::vector<HandedFile> files;
  files.reserve(paths.size());
  for (const std::string& path : paths) files.push_back({path});
  const Delivery delivery = sort_out("it", files, layout);
  std::vector<std::string> words{delivery.layout};
  for (const HandIn& hand_in : delivery.hand_ins)
    words.push_back(hand_in.person.name + (hand_in.is_marked_late ? " late" : ""));
  return words;
}

TEST(Layouts, EachFormOfEachIsKnown) {
  EXPECT_THAT(sorted({"LATE_anon_x7Yq2_98_1_guard.cu", "anon_12345_99_hw.zip/1_guard.cu",
                      "lijo_77_text.html"}),
              ElementsAre("Canvas's layout", "anon_12345", "anon_x7Yq2 late", "lijo"));
  EXPECT_THAT(sorted({"Jo Li_7_assignsubmission_file_1_guard.cu",
                      "Participant_8_assignsubmission_onlinetext/onlinetext.html"}),
              ElementsAre("Moodle's layout", "Jo Li", "Participant 8"));
  EXPECT_THAT(sorted({"HW_1_jo_li_attempt_2027-01-08-16-00-00_1_guard.cu",
                      "HW_1_al_attempt_2027-01-08-16-00-00_a.cu"}),
              ElementsAre("Blackboard's layout", "al", "jo_li"));
  EXPECT_THAT(sorted({"s_2027_01_al/1_guard.cu", "s_2027_01_jo/1_guard.cu", "Mo.zip/1_guard.cu"}),
              ElementsAre("a folder for each student", "Mo", "s_2027_01_al", "s_2027_01_jo"));
}

TEST(Layouts, APathOneLevelOffIsNoticed) {
  EXPECT_THAT(sorted({"class/al/1_guard.cu", "class/jo/1_guard.cu"}),
              ElementsAre(HasSubstr("inside class/"), "al", "jo"));
  EXPECT_THAT(sorted({"al/old/1_guard.cu", "al/resubmission/1_guard.cu"}),
              ElementsAre("a folder for each student", "al"));
  for (const std::vector<std::string>& paths :
       {std::vector<std::string>{"chapters/01_indexing/exercises/1_guard.cu", "mine/1_guard.cu"},
        {"old/1_guard.cu", "resubmission/1_guard.cu"},
        {"1_guard.cu"}})
    EXPECT_THAT(error_from([&] { sorted(paths); }), HasSubstr("--student NAME"));
  EXPECT_THAT(
      error_from([&] {
        sorted({"a/al/1_guard.cu", "a/jo/1_guard.cu", "b/mo/1_guard.cu", "b/ed/1_guard.cu"});
      }),
      HasSubstr("looks like a class"));
  EXPECT_THAT(sorted({"Al.zip/1_guard.cu", "Al (1).zip/1_guard.cu", "Jo.zip/1_guard.cu"}),
              ElementsAre(testing::_, "Al", "Jo"));
  EXPECT_THAT(sorted({"old/1_guard.cu", "new/1_guard.cu"}, "folders"),
              ElementsAre(testing::_, "new", "old"));
}

}  // namespace warpbook::downloads
