#include "common/draw/diagrams.h"

#include "common/base/text.h"
#include "tests/support/warpbook.h"

namespace warpbook::diagrams {

/// One row of a picture as a terminal shows it, without its number.
std::string row_of(const Picture& picture, std::size_t row) {
  const std::string line = flowed(split_lines(picture.text()).at(3 + row));
  return line.substr(line.find(' ') + 1);
}

TEST(Diagrams, ShowWhoTouchedWhatAndWhatWasMissed) {
  constexpr std::uint64_t none = TouchMap::nobody;
  Launch launch;
  launch.grid = {2, 1, 1};
  launch.block = {2, 1, 1};
  launch.idle_threads = 1;
  const TouchMap map{"out", true, 3, {0, 1, 2, none, none, none}};
  EXPECT_EQ(row_of(threads_diagram(launch, map), 0), "A0 A1 B0");
  EXPECT_EQ(row_of(grid_diagram(launch, map), 0), "# # #");
  EXPECT_EQ(row_of(grid_diagram(launch, map), 1), "? ? ?");
  EXPECT_EQ(row_of(grid_diagram(launch, map), 2), ".");
  EXPECT_EQ(row_of(threads_diagram(launch, transposed(map)), 2), "B0 ?");
}

TEST(Diagrams, PutLanesOnSectorsAndBanks) {
  LineCounts line;
  line.worst = {.width = 4, .lanes = 0b111, .offsets = {4, 4, 132}};
  EXPECT_EQ(row_of(request_diagram(line), 0), ". 0+ . . . . . .");
  line.traffic = Traffic::shared_load;
  EXPECT_THAT(row_of(request_diagram(line), 1), testing::StartsWith(". 2 ."));
}

TEST(Diagrams, OneWrongCellShowsInALargePicture) {
  Picture picture{"",  "",
                  "",  500,
                  550, {{"right", '.', palette::sky}, {"wrong", 'X', palette::red, false, true}}};
  picture.kinds.resize(500 * 550);
  picture.kinds[251 * 550 + 333] = 1;
  EXPECT_THAT(picture.text(), HasSubstr(".X."));
  EXPECT_LT(picture.text().size(), 5000U);
  EXPECT_LT(picture.svg().size(), 20'000U);
}

TEST(Diagrams, ExplainDrawsAPlainProgramAndFindsItsRows) {
  const TemporaryFolder folder;
  const Answer answer = ask_about("explain", R"(
    __global__ void ramp(float* image) {
      const int x = blockIdx.x * 8 + threadIdx.x, y = threadIdx.y;
      if (x < 12) image[y * 12 + x] = x;
    }
    int main() { float* image; cudaMalloc(&image, 5 * 12 * 4); ramp<<<2, dim3(8, 4)>>>(image); })",
                                  {"--svg", folder.path()});
  ASSERT_EQ(answer.status, 0) << answer.words();
  EXPECT_THAT(read_file(folder / "1-ramp-grid-image.svg"),
              AllOf(HasSubstr("index / 12"), HasSubstr("12 of 60")));
  EXPECT_THAT(read_file(folder / "1-ramp-threads-writing-image.svg"), HasSubstr(">B27<"));
  EXPECT_TRUE(fs::exists(folder / "1-ramp-sectors-writing-image.svg"));
}

}  // namespace warpbook::diagrams
