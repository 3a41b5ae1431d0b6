#include "common/base/text.h"
#include "tests/support/programs.h"

namespace warpbook {

TEST(Base, SuggestsOnlyLikelySpellings) {
  EXPECT_EQ(suggestion("paded", {"naive", "padded"}), " Did you mean 'padded'?");
  EXPECT_EQ(suggestion("elephant", {"naive", "padded"}), "");
}

TEST(Base, WritesNumbersForPeople) {
  EXPECT_EQ(with_commas(1234567), "1,234,567");
  EXPECT_EQ(count_of(1, "sector"), "1 sector");
  EXPECT_EQ(byte_size(48 * 1024), "48 KiB");
}

TEST(Base, FileErrorsNameTheFile) {
  const TemporaryFolder folder;
  EXPECT_THAT(error_from([&] { read_file(folder / "absent.cu"); }), HasSubstr("absent.cu"));
  write_file(folder / "plain", "text");
  EXPECT_THAT(error_from([&] { check_writable(folder / "plain" / "below"); }),
              HasSubstr("not a folder"));
  EXPECT_EQ(read_file(folder / "plain"), "text");
}

TEST(Base, StopsAProgramAtItsLimits) {
  EXPECT_EQ(run({.arguments = {"sleep", "30"}, .seconds = 0.1}).reason,
            Finished::Reason::out_of_time);
  const Finished flood = run({.arguments = {"seq", "100000"}, .output_bytes = 100});
  EXPECT_TRUE(flood.output_cut);
  EXPECT_EQ(flood.output.size(), 100U);
}

TEST(Printable, KeepsUtf8AndSpellsOutTheRest) {
  EXPECT_EQ(printable("Zoë 第 🙂"), "Zoë 第 🙂");
  EXPECT_EQ(printable("a\tb\n", "\n"), "a\\x09b\n");
  EXPECT_EQ(printable("Zo\xEB \xC0\x80 \xED\xA0\x80 \xE2\x82"),
            "Zo\\xEB \\xC0\\x80 \\xED\\xA0\\x80 \\xE2\\x82");
}

}  // namespace warpbook
