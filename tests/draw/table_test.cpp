#include "common/draw/table.h"

#include "common/draw/chart.h"
#include "tests/support/programs.h"

namespace warpbook {

TEST(Draw, TablesAlignNumbersAndDropEmptyColumns) {
  const Table table{{"step", "time", "GB/s"}, {{"naive", "", "512"}, {"tuned", "", "2900"}}};
  EXPECT_EQ(table.text(), "  step   GB/s\n  -----  ----\n  naive   512\n  tuned  2900\n");
  EXPECT_EQ(table.markdown(), "| step | GB/s |\n|---|--:|\n| naive | 512 |\n| tuned | 2900 |\n");
}

TEST(Draw, DurationsPickTheirUnit) {
  EXPECT_EQ(duration(182.44e-6), "182.4 us");
  EXPECT_EQ(duration(1.454e-3), "1.45 ms");
  EXPECT_EQ(duration(2), "2.00 s");
}

TEST(Draw, ChartsKeepTextAsTextAndCoverTheirData) {
  const Chart chart{"a < b", {"size", Scale::log2}, {"rate"}, {{"<b>", {{512, 10}, {3000, 3957}}}}};
  EXPECT_THAT(chart.svg(), AllOf(HasSubstr("&lt;b&gt;"), HasSubstr(">4096<"), HasSubstr(">4000<")));
  EXPECT_THAT(chart.text(), HasSubstr("a <b>"));
}

TEST(Draw, AChartWithNoPointsStillHasAxes) {
  EXPECT_THAT((Chart{"empty", {"across", Scale::log10}, {"up"}}.text()), HasSubstr("across"));
}

}  // namespace warpbook
