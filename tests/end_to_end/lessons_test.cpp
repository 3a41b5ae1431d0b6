#include "tests/support/programs.h"

namespace warpbook {

class Lessons : public testing::Test {
 protected:
  Finished lessons(const char* mode) {
    return run_program("warpbook-lessons", {mode, root_.path(), page_});
  }

  TemporaryFolder root_;
  fs::path page_ = root_ / "README.md";
};

TEST_F(Lessons, AListingThatHasDriftedIsCaughtAndRefreshed) {
  write_file(root_ / "step.cu", "int other;\n\n// Why.\nvoid kernel() {\n  old();\n}\n");
  write_file(page_, "Before\n<!-- listing: step.cu kernel -->\n<!-- end -->\nAfter\n");
  EXPECT_TRUE(ended(lessons("refresh"), 0));
  EXPECT_EQ(read_file(page_),
            "Before\n<!-- listing: step.cu kernel -->\n```cpp\n// Why.\nvoid kernel() {\n  "
            "old();\n}\n```\n"
            "<!-- end -->\nAfter\n");
  EXPECT_TRUE(ended(lessons("check"), 0));
  write_file(root_ / "step.cu", "// Why.\nvoid kernel() {\n  changed();\n}\n");
  EXPECT_TRUE(ended(lessons("check"), 1, "README.md no longer matches"));
}

TEST_F(Lessons, AMemberIsListedWithoutThoseAfterIt) {
  write_file(root_ / "step.cu",
             "struct Tile {\n\n  void load() {\n    own();\n  }\n\n  void store() {}\n};\n");
  write_file(page_, "<!-- listing: step.cu load -->\n<!-- end -->\n");
  EXPECT_TRUE(ended(lessons("refresh"), 0));
  EXPECT_THAT(read_file(page_), HasSubstr("```cpp\n  void load() {\n    own();\n  }\n```\n"));
}

TEST_F(Lessons, AMarkerWithNoEndLosesNoText) {
  const std::string text =
      "Title\n<!-- listing: step.cu -->\nProse\n<!-- table: other -->\n<!-- end -->\n";
  write_file(page_, text);
  EXPECT_TRUE(ended(lessons("refresh"), 2, "README.md:2: this marker needs"));
  EXPECT_EQ(read_file(page_), text);
}

}  // namespace warpbook
