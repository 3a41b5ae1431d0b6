#include "common/base/text.h"
#include "tests/support/programs.h"

namespace warpbook::publishing {

TEST(Install, WorksWhereverItIsMovedWithNoFileOfTheCheckout) {
  const TemporaryFolder folder;
  ASSERT_TRUE(
      ended(run({{"cmake", "--install", WARPBOOK_BINARY_DIR, "--prefix", folder / "first"}}), 0));
  const fs::path prefix = folder / "moved here";
  fs::rename(folder / "first", prefix);
  std::vector<std::string> lines = split_lines(read_file(prefix / "lib/toolchain.yaml"));
  lines.at(1) = "  /gone";  // The one line that names the checkout.
  EXPECT_THAT(join(lines, "\n"), Not(HasSubstr(WARPBOOK_SOURCE_DIR "/")));
  write_file(prefix / "lib/toolchain.yaml", join(lines, "\n"));

  const fs::path warpbook = prefix / "bin/warpbook";
  const fs::path examples = prefix / "share/warpbook/docs/examples";
  EXPECT_TRUE(
      ended(run({{warpbook, "check", examples / "race.cu", "--as=transpose"}}), 1, "race.cu:12"));
  EXPECT_TRUE(
      ended(run({{warpbook, "explain", examples / "slow.cu", "--as=transpose"}}), 0, "sectors"));
  EXPECT_TRUE(ended(run({{warpbook, "list"}}), 2, "installed copy has no exercises"));
  EXPECT_TRUE(ended(run({{prefix / "bin/01_indexing", "--tour"}}), 0));
}

TEST(MaintainerSite, BuildsWithNoWarningAndEveryLinkLeadsSomewhere) {
  ASSERT_TRUE(ended(run({{source_path("common/cmake/site.sh"), WARPBOOK_BINARY_DIR}}), 0));
  const fs::path site = fs::path(WARPBOOK_BINARY_DIR) / "site/html";
  std::map<std::string, std::string> pages;
  for (const fs::path& file : entries_of(site)) {
    if (file.extension() == ".html") pages[file.filename()] = read_file(file);
  }
  int links = 0;
  for (const auto& [name, html] : pages) {
    EXPECT_FALSE(contains(html, "\\ilinebr") || contains(html, "&lt;tt&gt;"))
        << "Doxygen misread " << name;
    const std::vector<std::string> pieces = split(html, '"');
    for (std::size_t index = 1; index < pieces.size(); ++index) {
      const bool is_link =
          pieces[index - 1].ends_with(" href=") || pieces[index - 1].ends_with(" src=");
      if (!is_link || contains(pieces[index], ":")) continue;
      const std::vector<std::string> target = split(pieces[index] + "#", '#');
      const std::string file = target[0].empty() ? name : target[0];
      ++links;
      ASSERT_TRUE(fs::exists(site / file)) << name << " to " << file;
      EXPECT_TRUE(target[1].empty() || contains(pages.at(file), "\"" + target[1] + "\""))
          << name << " to " << pieces[index];
    }
  }
  EXPECT_GT(links, 1000);
  EXPECT_THAT(pages.at("chapters-08-tensor-cores.html"), HasSubstr("mma-sums-svg.svg"));
}

}  // namespace warpbook::publishing
