#include "common/chapter/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "common/base/command_line.h"
#include "common/base/error.h"
#include "common/base/files.h"
#include "common/base/text.h"
#include "common/chapter/chapter.h"
#include "common/cuda/architectures.h"
#include "common/cuda/card_file.h"

namespace warpbook {
namespace {

/// Turns each of `wanted`, a name or a number from 1, into one of `names`.
void resolve(std::vector<std::string>& wanted, const std::vector<std::string>& names,
             const char* noun) {
  for (std::string& word : wanted) {
    for (std::size_t index = 0; index < names.size(); ++index) {
      if (word == std::to_string(index + 1)) word = names[index];
    }
    one_of(word, noun, names);
  }
}

std::vector<std::string> extents_of(const Chapter& chapter,
                                    const std::vector<std::string>& chosen) {
  std::set<std::vector<std::string>> kinds;
  for (const Section& section : chapter.sections) {
    if (std::count(chosen.begin(), chosen.end(), section.name) > 0)
      kinds.insert(section.extents.empty() ? chapter.extents : section.extents);
  }
  if (kinds.size() > 1)
    throw UsageError("those sections take different extents, so --size goes with one at a time.");
  return *kinds.begin();
}

void check_together(const Settings& settings) {
  if (settings.backend == "emulator" && settings.device.value_or(0) != 0) {
    throw UsageError("the emulator is device 0, and there is no other.");
  }
  if (settings.backend == "gpu" && !settings.recorded.empty()) {
    throw UsageError("--recorded shows an earlier run, so it does not go with --backend gpu.");
  }
  for (const std::string& folder : {settings.svg_folder, settings.markdown_folder}) {
    if (!folder.empty()) check_writable(fs::path(folder) / "file");
  }
}

}  // namespace

std::optional<Settings> parse_settings(const Chapter& chapter, int argc, char** argv) {
  Settings settings;
  std::vector<std::string> sections;
  sections.reserve(chapter.sections.size());
  for (const Section& section : chapter.sections) sections.push_back(section.name);
  std::optional<std::string> size;
  std::optional<std::string> device;
  std::optional<std::string> samples;
  std::optional<std::string> emulated;
  bool tour = false;

  CommandLine line(chapter.name, chapter.title);
  line.choice("--backend", settings.backend, {"gpu", "emulator"},
              "Where to run. The default is a GPU if there is one.");
  line.option("--device", "N", device, "Which GPU, from 0.");
  line.option("--size", "SIZE", size,
              fmt::format("{}, or one number for each.", join(chapter.extents, " x ")));
  line.list("--step", "NAME", settings.steps,
            "Only these steps, by name or number: " + join(chapter.steps, ", "));
  line.list("--section", "NAME", settings.sections, "Only these sections: " + join(sections, ", "));
  line.flag("--tour", tour, "Only the first section.");
  std::map<std::string, bool> asked_for;
  for (const Section& section : chapter.sections) {
    if (section.has_flag)
      line.flag("--" + section.name, asked_for[section.name], section.title + ".");
  }
  for (const Flag& flag : chapter.flags) {
    line.option("--" + flag.name, "VALUE", settings.flags[flag.name] = flag.fallback, flag.help);
  }
  line.option("--samples", "N", samples, "How often to time each step. The default is 20.");
  line.option("--svg", "DIR", settings.svg_folder, "Also save the figures there.");
  line.option("--markdown", "DIR", settings.markdown_folder, "Also save the tables there.");
  line.option("--recorded", "FILE", settings.recorded, "Show an earlier run's times.");
  if (!settings.flags.contains("card")) {  // A chapter's own flag of that name comes first.
    line.list("--card", "NAME", settings.card_names,
              fmt::format("Add estimated times on {}, or a card file.", join(known_cards(), ", ")));
  }
  if (!settings.flags.contains("emulate"))
    line.option("--emulate", "CARD", emulated,
                "Run on the emulator, with this card's limits and instructions.");
  line.option("--estimates-to", "FILE", settings.estimates_file, CommandLine::hidden);
  line.list("--estimated-trials", "TRIAL", settings.estimated_trials, CommandLine::hidden);
  line.option("--counts-to", "FILE", settings.counts_file, CommandLine::hidden);
  line.footer("Google Benchmark's flags work too: --benchmark_out=FILE records a GPU run.");

  std::vector<std::string> own;
  for (const std::string& argument : std::vector<std::string>(argv + 1, argv + argc)) {
    (argument.starts_with("--benchmark_") ? settings.benchmark_flags : own).push_back(argument);
  }
  if (!line.parse(own)) return std::nullopt;

  if (device) settings.device = whole_number(*device, "--device", 0, 1023);
  if (samples) settings.samples = whole_number(*samples, "--samples", 1, 100'000);
  if (!settings.card_names.empty()) settings.cards = find_cards(settings.card_names);
  if (emulated) {
    if (settings.backend == "gpu" || !settings.recorded.empty())
      throw UsageError("--emulate goes with neither --backend gpu nor --recorded.");
    settings.backend = "emulator";
    settings.emulated_card = find_card(*emulated);
    if (published_for(settings.emulated_card->capability) == nullptr)
      throw UsageError("there are no published limits for that card's compute capability.");
  }
  resolve(settings.steps, chapter.steps, "step");
  resolve(settings.sections, sections, "section");
  for (const auto& [name, is_asked] : asked_for) {
    if (is_asked) settings.sections.push_back(name);
  }
  // A size or a step is one question, not a wish to run all the sweeps.
  bool is_one_question = size || !settings.steps.empty();
  for (const Flag& flag : chapter.flags) {
    flag.check(settings.flags[flag.name]);
    is_one_question |= settings.flags[flag.name] != flag.fallback;
  }
  if (tour || is_one_question) sections = {sections.at(tour ? 0 : chapter.main_section)};
  if (settings.sections.empty()) settings.sections = sections;
  if (size) settings.size = parse_shape(*size, extents_of(chapter, settings.sections));
  check_together(settings);
  return settings;
}

}  // namespace warpbook
