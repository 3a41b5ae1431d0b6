#include "common/cli/estimate_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "common/base/files.h"
#include "common/base/text.h"
#include "common/cuda/card_file.h"
#include "common/draw/estimate_diagrams.h"
#include "common/draw/table.h"
#include "common/draw/terminal.h"
#include "common/report/fault_text.h"

namespace warpbook {
namespace {

std::string headline(const Estimate& estimate) {
  if (!estimate.obstacle.empty())
    return fmt::format("It would not run on {}: {}.", estimate.card, estimate.obstacle);
  return fmt::format("Estimated on {}: {}, limited by {}.", estimate.card,
                     duration(estimate.seconds), names_of(estimate.limiter).words);
}

std::string occupancy_text(const Estimate& estimate) {
  return fmt::format(
      "Occupancy is {}, set by {}. A multiprocessor has room for {}, with {} registers a thread.",
      percent(estimate.occupancy, estimate.occupancy < 0.1 ? 1 : 0), estimate.occupancy_cause,
      count_of(estimate.resident_blocks, "block"), estimate.registers);
}

/// What a limiter means, where no line of the source can show it.
std::string meaning_of(const Estimate& estimate) {
  switch (estimate.limiter) {
    case Limit::blocks:
      return "A block runs on one multiprocessor, so many of them stand idle for much of the "
             "time. Share the work out among more blocks.";
    case Limit::launch:
      return "Starting the launch and its blocks takes longer than their work does. If the size "
             "is small, try a larger one. If not, give each block more to do.";
    case Limit::latency:
      return "Warps wait for results, and too few others are ready to run meanwhile. Run more "
             "warps at once, or give each thread work that does not depend on its last.";
    default: return "";
  }
}

std::string side_by_side(const std::vector<Estimate>& estimates) {
  Table table{{"estimated"}};
  for (const Estimate& estimate : estimates) table.header.push_back(estimate.card);
  const auto add = [&](const std::string& label, const auto& cell) {
    Row& row = table.rows.emplace_back(Row{label});
    for (const Estimate& estimate : estimates)
      row.push_back(estimate.obstacle.empty() ? cell(estimate) : std::string("-"));
  };
  add("time", [](const Estimate& one) { return duration(one.seconds); });
  add("limiter", [](const Estimate& one) { return names_of(one.limiter).words; });
  for (const Limit limit : limits_to_show(estimates)) {
    add(std::string("  ") + names_of(limit).words,
        [&](const Estimate& one) { return duration(one.limits.of(limit)); });
  }
  add("occupancy", [](const Estimate& one) { return percent(one.occupancy); });
  add("  set by", [](const Estimate& one) { return one.occupancy_cause; });
  add("registers", [](const Estimate& one) { return std::to_string(one.registers); });
  return table.text();
}

}  // namespace

std::string feeding_lines_text(const Estimate& estimate) {
  std::string text;
  for (const auto& [place, share] : estimate.lines) {
    text += fmt::format("  {:>6}  {}\n{:10}{}\n", percent(share), to_text(place), "",
                        styled(trim(source_line(place.file, place.line)), Style::bold));
  }
  return text;
}

std::string estimate_text(const Launch& launch, const ChosenCards& chosen) {
  const std::vector<Estimate>& estimates = launch.estimates;
  if (estimates.empty()) return "";
  if (!chosen.were_named) return "\n" + wrap(headline(estimates[0]), 2);

  std::string text = "\n";
  if (estimates.size() > 1) {
    text += side_by_side(estimates);
  } else if (estimates[0].obstacle.empty()) {
    text += wrap(headline(estimates[0]) + " Each limit alone would take:", 2) +
            LimitBars{launch}.text() + wrap(occupancy_text(estimates[0]), 2);
  }
  std::vector<Limit> explained;
  for (const Estimate& estimate : estimates) {
    if (!estimate.obstacle.empty()) {
      text += wrap(headline(estimate), 2);
    } else if (std::count(explained.begin(), explained.end(), estimate.limiter) == 0) {
      explained.push_back(estimate.limiter);
      const std::string lines = feeding_lines_text(estimate);
      text += wrap(trim(fmt::format("On {}, the limiter is {}. {}", estimate.card,
                                    names_of(estimate.limiter).words, meaning_of(estimate))) +
                       (lines.empty() ? "" : " It is fed by:"),
                   2) +
              lines;
    }
  }
  constexpr std::size_t most_roofs = 4;  // That a terminal can tell apart.
  if (estimates.size() > most_roofs) return text;
  const std::optional<Chart> roofline = roofline_of(launch, chosen.cards);
  if (roofline) return text + "\n" + roofline->text();
  return text +
         wrap("It has no place on a roofline, which sets floating-point work against DRAM traffic.",
              2);
}

std::string trust_text(const Report& report, const ChosenCards& chosen) {
  std::vector<std::string> sentences;
  bool has_estimates = false;
  for (const Launch& launch : report.launches) {
    for (std::size_t index = 0; index < launch.estimates.size(); ++index) {
      has_estimates = true;
      const Estimate& estimate = launch.estimates[index];
      if (estimate.registers_target == chosen.cards.at(index).capability) continue;
      const std::string sentence =
          estimate.registers_target == 0
              ? fmt::format("Where ptxas did not count a kernel's registers, {} are assumed.",
                            estimate.registers)
              : fmt::format("Where ptxas could not compile for {}, registers are those for sm_{}.",
                            estimate.card, estimate.registers_target);
      if (std::count(sentences.begin(), sentences.end(), sentence) == 0)
        sentences.push_back(sentence);
    }
  }
  if (!has_estimates) return "";
  sentences.insert(sentences.begin(), known_errors_text(chosen.cards));
  if (!chosen.were_named) sentences.push_back(fmt::format("--card {} says more.", default_card));
  return wrap(join(sentences, " "));
}

}  // namespace warpbook
