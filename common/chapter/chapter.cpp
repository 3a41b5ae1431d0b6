#include "common/chapter/chapter.h"

#include <fmt/format.h>

#include <algorithm>

#include "common/base/error.h"
#include "common/base/process.h"
#include "common/base/text.h"
#include "common/chapter/counter.h"
#include "common/chapter/timekeeper.h"
#include "common/draw/terminal.h"
#include "common/emulator/emulator.h"

namespace warpbook {
namespace {

/// Returns only if this build is the one that should run.
void settle_backend(const Settings& settings, std::vector<std::string> arguments) {
  const bool insists_on_gpu =
      settings.backend == "gpu" || (settings.device && settings.backend.empty());
  if (emulator::is_present()) {
    if (!insists_on_gpu) return;
    throw UsageError(
        "there is no GPU to use: this program was built for the emulator alone. With a CUDA "
        "Toolkit installed, `make build` also builds one for GPUs, without -emulated in its name.");
  }
  if (insists_on_gpu) return;
  if (settings.backend.empty() && settings.recorded.empty()) {
    const std::optional<std::string> reason = why_no_device();
    if (!reason) return;
    fmt::print(stderr, "{}\n", wrap("No GPU, so the emulator takes over. " + *reason));
  }
  arguments[0] = twin_executable();
  hand_over(arguments);
}

ExitStatus run_sections(const Chapter& chapter, const Settings& settings, Benchmarks& benchmarks) {
  const std::optional<CardConstants>& card = settings.emulated_card;
  if (card) setenv(emulator::capability_variable, std::to_string(card->capability).c_str(), 1);
  const emulator::MultiprocessorsOf multiprocessors(card ? std::vector{*card}
                                                         : std::vector<CardConstants>());
  emulator::configure({.print_faults = false});
  const Page page({.terminal = !settings.serves_another() && !benchmarks.owns_output(),
                   .svg_folder = settings.svg_folder,
                   .markdown_folder = settings.markdown_folder});
  Timekeeper timekeeper(chapter.name, settings, benchmarks);
  Counter counter(settings);
  Lab lab(settings, page, timekeeper, counter);

  page.verbatim(
      fmt::format("{}\n{}", styled(chapter.title, Style::bold), wrap(timekeeper.introduction())));
  if (card) {
    page.paragraph(fmt::format("It has the limits of the {}, of compute capability {}.",
                               card->title, capability_text(card->capability)));
  }
  for (const Section& section : chapter.sections) {
    if (std::count(settings.sections.begin(), settings.sections.end(), section.name) == 0) continue;
    page.heading(section.title);
    counter.begin_section(section.name);
    section.run(lab);
  }
  if (!settings.cards.empty() && lab.estimates_made().empty()) {
    page.paragraph(
        "Nothing here has an estimated time. Only the workbook's own kernels get one, and only "
        "those that the emulator can run.");
  }
  page.paragraph(fmt::format("The lesson is chapters/{}/README.md.", chapter.name));
  counter.finish();
  if (!settings.estimates_file.empty()) write_file(settings.estimates_file, lab.estimates_made());
  timekeeper.finish();
  return lab.failed() ? ExitStatus::wrong : ExitStatus::success;
}

}  // namespace

int run_chapter(const Chapter& chapter, int argc, char** argv) {
  return report_errors([&] {
    const std::optional<Settings> settings = parse_settings(chapter, argc, argv);
    if (!settings) return ExitStatus::success;
    Benchmarks benchmarks(settings->benchmark_flags);
    settle_backend(*settings, {argv, argv + argc});
    return run_sections(chapter, *settings, benchmarks);
  });
}

}  // namespace warpbook
