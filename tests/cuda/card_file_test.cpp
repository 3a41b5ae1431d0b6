#include "common/cuda/card_file.h"

#include "common/base/text.h"
#include "common/cuda/architectures.h"
#include "tests/support/programs.h"

namespace warpbook::card_files {

const std::string t4 = read_file(source_path("common/cuda/cards/t4.yaml"));

CardConstants card_from(const std::string& text) {
  const TemporaryFolder folder;
  write_file(folder / "mine.yaml", text);
  return find_card(folder / "mine.yaml");
}

std::string objection_to(const std::string& from, const std::string& to) {
  return error_from([&] { card_from(std::string(t4).replace(t4.find(from), from.size(), to)); });
}

TEST(CardFiles, ThoseThatAreShippedAgreeWithTheTableOfArchitectures) {
  ASSERT_EQ(known_cards().size(), 9);
  for (const std::string& name : known_cards()) {
    const CardConstants card = find_card(name);
    const Architecture& published = *published_for(card.capability);
    EXPECT_EQ(card.warps, *published.warps) << name;
    EXPECT_EQ(card.shared_kib, *published.shared_kib) << name;
    EXPECT_NEAR(card.fp64_results / *published.fp64, 1, 0.02) << name;
    EXPECT_EQ(card.is_measured, name[0] == 'h');
    EXPECT_EQ(card.known_error_percent > 0, card.is_measured);
  }
}

TEST(CardFiles, AWrittenOneReadsBackHoweverItIsSaved) {
  const std::string text = card_file_text(find_card("h200"));
  EXPECT_EQ(card_file_text(card_from(text)), text);
  EXPECT_EQ(card_file_text(card_from("\xEF\xBB\xBF" + join(split_lines(text), "\r\n"))), text);
  EXPECT_THAT(known_errors_text({card_from(text)}),
              HasSubstr("unknown where the model was never tested: mine"));
}

TEST(CardFiles, WhatIsLeftOutIsTheDefaultCards) {
  EXPECT_EQ(card_from(t4).dram_clocks, find_card(default_card).dram_clocks);
  EXPECT_EQ(card_from(t4).fp64_clocks, 48);
}

TEST(CardFiles, ABadOneGetsTheFieldsName) {
  EXPECT_THAT(objection_to("clock_mhz: 1590", "clock_mhz: 1.59"),
              HasSubstr("mine.yaml:11: clock_mhz must be a number from 100"));
  EXPECT_THAT(objection_to("clock_mhz: 1590", "clock_mhz: .nan"), HasSubstr("clock_mhz must"));
  EXPECT_THAT(objection_to("clock_mhz: 1590", "#"), HasSubstr("clock_mhz is missing"));
  EXPECT_THAT(objection_to("clock_mhz: 1590", "clock_mzh: 1590"), HasSubstr("mean 'clock_mhz'"));
  EXPECT_THAT(objection_to("warps: 32", "warps: 32.5"), HasSubstr("warps must be a whole"));
  EXPECT_THAT(objection_to("warps: 32", "warps: [32]"), HasSubstr("warps must have one value"));
  EXPECT_THAT(objection_to("warps: 32", "blocks: 16"), HasSubstr("blocks is given twice"));
  EXPECT_THAT(objection_to("origin: published", "origin: guessed"), HasSubstr("origin must be"));
  EXPECT_THAT(objection_to("format: 1", "format: 2"), HasSubstr("a newer Warpbook's"));
  EXPECT_THAT(error_from([] { card_from(""); }), HasSubstr("not a card file"));
}

TEST(CardFiles, AnUnknownCardGetsTheList) {
  EXPECT_TRUE(ended(run_program("warpbook", {"explain", "any.cu", "--card=gtx480"}), 2,
                    "a100, h100, h200, l4, rtx3070, rtx4090, rtx5090, t4, v100"));
}

}  // namespace warpbook::card_files
