#include "common/cli/annotate.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "common/base/files.h"
#include "common/base/text.h"
#include "common/draw/table.h"
#include "common/draw/terminal.h"
#include "common/report/fault_text.h"
#include "common/report/line_advice.h"

namespace warpbook {
namespace {

std::string traffic_text(Traffic traffic) {
  return fmt::format("{} {}", is_shared(traffic) ? "shared" : "global",
                     is_store(traffic) ? "store" : "load");
}

std::string cost_text(const Counts& counts, Traffic traffic) {
  return count_of(counts.cost, is_shared(traffic) ? "wavefront" : "sector");
}

std::string quality_text(const Counts& counts, Traffic traffic) {
  if (!is_shared(traffic)) return percent(counts.efficiency(), 2) + " efficient";
  return counts.waste() == 0 ? "no conflict" : fmt::format("{:.3g}-way conflict", counts.excess());
}

std::string totals_text(const Launch& launch) {
  Table table{{"in all", "requests", "cost", "per request", "quality"}};
  for (const Traffic traffic : all_traffic) {
    const Counts counts = launch.total(traffic);
    if (counts.requests == 0) continue;
    table.rows.push_back({traffic_text(traffic), with_commas(counts.requests),
                          cost_text(counts, traffic), fixed(counts.cost_per_request(), 2),
                          quality_text(counts, traffic)});
  }
  return table.text();
}

std::string work_text(const Work& work) {
  std::vector<std::string> kinds;
  for (std::size_t kind = 0; kind < arithmetic_names.size(); ++kind) {
    if (work.arithmetic.at(kind) > 0)
      kinds.push_back(with_commas(work.arithmetic.at(kind)) + " " + arithmetic_names.at(kind));
  }
  const double idle =
      static_cast<double>(work.idle_lanes) /
      static_cast<double>(std::max<std::uint64_t>(work.instructions, 1) * warp_lanes);
  std::string text = fmt::format("Warps ran {} of PTX, with {} of their lanes idle.",
                                 count_of(work.instructions, "instruction"), percent(idle, 0));
  if (!kinds.empty()) text += fmt::format(" Operations: {}.", join(kinds, ", "));
  for (const auto& [space, atomics] :
       {std::pair{"Global", work.global_atomic}, {"Shared", work.shared_atomic}}) {
    if (atomics.requests > 0)
      text += fmt::format(" {} atomics: {} in {}.", space, count_of(atomics.updates, "update"),
                          count_of(atomics.requests, "request"));
  }
  return wrap(text, 2);
}

std::string quoted_line(const Location& place) {
  return fmt::format("\n  {}\n  {:>5} | {}\n", to_text(place), place.line,
                     styled(trim(source_line(place.file, place.line)), Style::bold));
}

std::string lines_text(const Launch& launch) {
  std::string text;
  std::vector<Location> shown;
  for (const LineCounts& worst : launch.lines) {
    const Location& place = worst.location;
    if (std::count(shown.begin(), shown.end(), place) > 0) continue;
    shown.push_back(place);
    text += quoted_line(place);
    for (const LineCounts& line : launch.lines) {
      if (line.location != place) continue;
      const std::string quality = quality_text(line.counts, line.traffic);
      text += fmt::format("{:10}{} of {}: {}, {}, {}\n", "", traffic_text(line.traffic), line.array,
                          count_of(line.counts.requests, "request"),
                          cost_text(line.counts, line.traffic),
                          styled(quality, line.counts.excess() > 1.5 ? Style::bad : Style::good));
      text += wrap(advice_for(line), 12);
    }
  }
  return text;
}

std::string work_advice_text(const Launch& launch) {
  std::string text;
  for (const LineWork& line : launch.work) {
    if (!line.advice.empty()) text += quoted_line(line.location) + wrap(line.advice, 12);
  }
  return text;
}

std::string launch_text(const Launch& launch) {
  std::string text =
      fmt::format("{}, grid {}, block {}\n  launched at {}\n", styled(launch.kernel, Style::bold),
                  to_text(launch.grid), to_text(launch.block), to_text(launch.location));
  if (launch.repeats > 1)
    text += fmt::format("  It was launched {} times. These are the counts of the first.\n",
                        with_commas(launch.repeats));
  if (launch.blocks_counted == 0) return text + "  It did not finish, so it has no counts.\n";
  if (launch.sampled()) {
    text += wrap(
        fmt::format(
            "A sample of {} of its {} blocks was counted. The counts are scaled up from those.",
            with_commas(launch.blocks_counted), with_commas(launch.blocks())),
        2);
  }
  text += work_text(launch.total_work());
  if (launch.lines.empty())
    return text + "  It made no loads or stores.\n" + work_advice_text(launch);
  return text + "\n" + totals_text(launch) + lines_text(launch) + work_advice_text(launch);
}

std::string annotated_source(const Report& report, const ChosenCards& chosen) {
  // A line that launches again and again is shown for its first few different results.
  constexpr std::size_t most_each = 3;
  std::map<std::string, std::vector<std::string>> shown;
  std::string text;
  std::size_t left_out = 0;
  for (std::size_t index = 0; index < report.launches.size(); ++index) {
    const Launch& launch = report.launches[index];
    std::vector<std::string>& earlier = shown[launch.kernel + to_text(launch.location)];
    const std::string words = earlier.size() < most_each ? launch_text(launch) : "";
    if (words.empty() || std::count(earlier.begin(), earlier.end(), words) > 0) {
      ++left_out;
      continue;
    }
    earlier.push_back(words);
    text += fmt::format("Launch {}: {}{}\n", index + 1, words, estimate_text(launch, chosen));
  }
  if (left_out > 0) {
    text += fmt::format("Repeated launches left out: {}. --json lists them.\n\n",
                        with_commas(left_out));
  }
  return text;
}

std::string stops_text(const Report& report) {
  std::string text;
  for (const Stop& stop : report.stops) {
    text += fmt::format(
        "In {}, thread {} of block {} is about to run {}\n  {:>5} | {}\n", stop.kernel,
        to_text(stop.thread), to_text(stop.block), to_text(stop.location), stop.location.line,
        styled(trim(source_line(stop.location.file, stop.location.line)), Style::bold));
    for (const auto& [name, value] : stop.variables)
      text += wrap(fmt::format("{} = {}", name, value), 10);
    text += "\n";
  }
  return text;
}

}  // namespace

std::string explanation(const Report& report, const std::string& output,
                        const std::string& diagrams, const ChosenCards& chosen) {
  std::string text;
  if (!trim(output).empty())
    text += fmt::format("{}\n{}\n\n", styled("The program printed:", Style::bold), trim(output));
  // Whoever asks for a thread's variables is not asking about speed.
  text += (report.stops.empty() ? annotated_source(report, chosen) : stops_text(report)) + diagrams;
  for (const Fault& warning : report.warnings) text += warning_text(warning) + "\n";
  for (const Fault& fault : report.faults) text += to_text(fault) + "\n";
  for (const std::string& note : report.notes)
    text += contains(note, "\n") ? note + "\n" : wrap(note);
  if (report.stops.empty()) text += trust_text(report, chosen);
  if (report.launches.empty() && report.faults.empty()) text += "No kernel was launched.\n";
  if (!report.launches.empty()) text += "Counted by the emulator. ";
  text += report.faults.empty() ? "No faults" : count_of(report.faults.size(), "fault");
  if (!report.warnings.empty()) text += ", and " + count_of(report.warnings.size(), "warning");
  return text + ".\n";
}

}  // namespace warpbook
