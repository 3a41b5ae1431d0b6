#include "tests/support/programs.h"

namespace warpbook::photos {

class Photos : public testing::Test {
 protected:
  void SetUp() override {
    const Finished finished = filter(source_path("tests/data/pictures/flat.png"));
    if (ended(finished, 2, "Install stb")) GTEST_SKIP() << "this build has no stb";
    ASSERT_TRUE(ended(finished, 0, "flat-edges.png"));
  }

  Finished filter(const fs::path& file) {
    return run_program("12_stencil-emulated", {"--image", file, "--save-in", folder_.path()});
  }

  std::string made(const std::string& name) { return read_file(folder_ / name); }

  TemporaryFolder folder_;
};

TEST_F(Photos, AFlatOneStaysFlatAndHasNoEdges) {
  EXPECT_EQ(made("flat-blurred.png"), made("flat-sharpened.png"));
  EXPECT_NE(made("flat-blurred.png"), made("flat-edges.png"));
}

TEST_F(Photos, GiveTheSameHoweverTheyWereSaved) {
  for (const char* name : {"box.png", "box_alpha.png", "box_palette.png"})
    ASSERT_TRUE(ended(filter(source_path("tests/data/pictures") / name), 0));
  EXPECT_NE(made("box-blurred.png"), made("box-sharpened.png"));
  EXPECT_EQ(made("box-blurred.png"), made("box_alpha-blurred.png"));
  EXPECT_EQ(made("box-blurred.png"), made("box_palette-blurred.png"));
  EXPECT_TRUE(ended(filter(source_path("tests/data/pictures/box.jpg")), 0, "box-edges.png"));
}

TEST_F(Photos, ABadOneIsToldWhy) {
  std::string png = read_file(source_path("tests/data/pictures/box.png"));
  write_file(folder_ / "cut.png", png.substr(0, 60));
  EXPECT_TRUE(ended(filter(folder_ / "cut.png"), 2, "cut.png is damaged, or cut short"));
  write_file(folder_ / "words.png", "not a picture");
  EXPECT_TRUE(ended(filter(folder_ / "words.png"), 2, "is not a PNG or a JPEG"));
  png[18] = png[22] = 0x20;  // The header's width and height each grow by 8192.
  write_file(folder_ / "huge.png", png);
  EXPECT_TRUE(ended(filter(folder_ / "huge.png"), 2, "the limit here is 16,777,216"));
  EXPECT_TRUE(ended(filter(folder_ / "missing.png"), 2, "cannot read"));
}

}  // namespace warpbook::photos
