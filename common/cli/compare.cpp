#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "common/base/text.h"
#include "common/checker/compile/toolchain.h"
#include "common/cli/commands.h"
#include "common/cuda/card_file.h"
#include "common/draw/terminal.h"
#include "common/results/web_page.h"
#include "common/workbook/catalogue.h"
#include "common/workbook/numbering.h"

namespace warpbook {
namespace {

std::vector<fs::path> result_files(const Words& given) {
  std::vector<fs::path> files;
  std::set<fs::path> seen;
  for (const std::string& path : given) {
    for (const fs::path& file : recordings_in(path)) {
      if (seen.insert(fs::weakly_canonical(file)).second) files.push_back(file);
    }
  }
  return files;
}

/// The chapter's ladders on each of these cards, as its emulated build estimates them.
std::vector<Card> estimated_cards(const fs::path& compare_yaml, const Words& card_names) {
  const std::string chapter = compare_yaml.parent_path().filename();
  const Words trials = ladder_trials(compare_yaml);
  if (card_names.empty() || trials.empty()) return {};
  const Progress estimating("Estimating " + chapter);
  const TemporaryFolder scratch;
  const Finished finished = run(
      {{own_executable().parent_path() / (chapter + "-emulated"), "--card=" + join(card_names, ","),
        "--estimated-trials=" + join(trials, ","), "--estimates-to", scratch / "estimates"}});
  if (!finished.succeeded())
    throw Error(fmt::format("{} could not be estimated:\n{}", chapter, trim(finished.output)));
  std::vector<Card> cards;
  for (const CardConstants& constants : find_cards(card_names)) {
    Recording& figures = cards.emplace_back(Card{constants.name, {{}}, true}).recordings[0];
    for (const std::string& line : split_lines(read_file(scratch / "estimates"))) {
      const Words fields = split(line, '\t');
      if (fields.at(0) != constants.name) continue;
      figures.measurements[chapter + "/" + fields.at(1)].counters = {
          {"seconds", std::stod(fields.at(2))},
          {"bytes", std::stod(fields.at(3))},
          {"operations", std::stod(fields.at(4))}};
    }
  }
  return cards;
}

}  // namespace

ExitStatus compare_command(const Words& arguments) {
  Words given;
  Words card_names;
  std::string wanted;
  std::string out = "comparison.html";
  CommandLine line("warpbook compare",
                   "Sets cards' recorded results side by side, as tables and as a web page.");
  line.list("files", "FILE|FOLDER", given,
            "From `warpbook record`. The default is the results that come with Warpbook.");
  line.option("--out", "FILE", out, "Where the page goes. The default is comparison.html.");
  line.list("--card", "NAME", card_names,
            "Add this card's estimates to the ladders. Each card takes a few minutes.");
  line.option("--chapters", "LIST", wanted, "Only these, as in 1-4,7.");
  if (!line.parse(arguments)) return ExitStatus::success;
  const Words chapters = wanted.empty() ? Words() : chosen_chapters(wanted);
  const std::string errors = known_errors_text(find_cards(card_names));

  const fs::path& checkout = Toolchain::get().checkout;
  if (given.empty()) given.push_back(checkout / "docs/results");
  const std::vector<Card> cards = read_cards(result_files(given));
  check_writable(out);
  if (fs::exists(out) && !read_file(out).starts_with(web_page_mark)) {
    throw UsageError(
        fmt::format("{} exists, and is not an earlier comparison. Choose another --out.", out));
  }

  std::vector<Panel> panels{sources_panel(cards)};
  if (!card_names.empty()) panels[0].note += " Those with ~ are estimated. " + errors;
  for (const fs::path& chapter : chapter_folders()) {
    const fs::path compare_yaml = chapter / "compare.yaml";
    const bool is_wanted =
        wanted.empty() || std::count(chapters.begin(), chapters.end(), chapter.filename()) > 0;
    if (!is_wanted || !fs::exists(compare_yaml)) continue;
    std::vector<Card> all = cards;
    for (Card& card : estimated_cards(compare_yaml, card_names)) all.push_back(std::move(card));
    for (Panel& panel : panels_from(compare_yaml, all)) panels.push_back(std::move(panel));
  }
  for (const Panel& panel : panels) {
    if (!panel.lines.empty())
      fmt::print("== {} ==\n{}\n{}\n", panel.title, wrap(panel.note), panel.table().text());
  }
  write_file(out, web_page(panels));
  fmt::print("Wrote {}, which has the charts too.\n", out);
  return ExitStatus::success;
}

}  // namespace warpbook
