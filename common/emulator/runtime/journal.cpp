#include "common/emulator/runtime/journal.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "common/base/text.h"
#include "common/emulator/report/fault_text.h"

namespace warpbook::emulator {
namespace {

constexpr std::size_t most_launches = 2000;

/// Two faults are the same if their kind and line are. A race has two lines, in either order.
std::string identity(const Fault& fault) {
  const std::size_t lines =
      std::min<std::size_t>(fault.kind == "race" ? 2 : 1, fault.locations.size());
  std::vector<std::string> parts{fault.kind};
  for (std::size_t index = 0; index < lines; ++index) {
    parts.push_back(to_text(fault.locations[index]));
  }
  std::sort(parts.begin(), parts.end());
  return join(parts, "\n");
}

void merge(std::vector<LineCounts>& lines, const LineCounts& site) {
  const auto same = std::find_if(lines.begin(), lines.end(), [&](const LineCounts& line) {
    return line.location.line == site.location.line && line.location.file == site.location.file &&
           line.traffic == site.traffic && line.array == site.array;
  });
  if (same == lines.end()) return lines.push_back(site);
  if (site.counts.excess() > same->counts.excess()) same->worst = site.worst;
  same->counts += site.counts;
}

}  // namespace

void Journal::add_launch(Launch launch, std::vector<SiteCounts> sites) {
  if (report_.launches.size() == most_launches) {
    add_note(fmt::format("Only the first {} launches are listed. The rest were still checked.",
                         with_commas(most_launches)));
    return;
  }
  report_.launches.push_back(std::move(launch));
  sites_.push_back(std::move(sites));
}

Fault Journal::locate(const Finding& finding) {
  Fault fault{finding.kind, finding.message, {}, finding.advice};
  for (const Mark& mark : finding.marks) {
    std::optional<Location> location = mark.place.file != nullptr
                                           ? Location{mark.place.file, mark.place.line}
                                           : lines_.blame(mark.backtrace);
    if (!location) continue;
    location->note = mark.note;
    fault.locations.push_back(*location);
  }
  return fault;
}

std::vector<Fault> Journal::add_findings(const std::vector<Finding>& findings) {
  Precedence most_basic = Precedence::unwritten_shared;
  std::vector<const Backtrace*> backtraces;
  for (const Finding& finding : findings) {
    most_basic = std::min(most_basic, finding.precedence);
    for (const Mark& mark : finding.marks) backtraces.push_back(&mark.backtrace);
  }
  lines_.prepare(backtraces);

  std::vector<Fault> fresh;
  for (const Finding& finding : findings) {
    if (finding.precedence != most_basic) continue;
    Fault fault = locate(finding);
    if (known_faults_.insert(identity(fault)).second) fresh.push_back(std::move(fault));
  }
  report_.faults.insert(report_.faults.end(), fresh.begin(), fresh.end());
  return fresh;
}

bool Journal::add_note(const std::string& note) {
  if (std::count(report_.notes.begin(), report_.notes.end(), note) > 0) return false;
  report_.notes.push_back(note);
  return true;
}

Report Journal::take() {
  std::vector<const Backtrace*> backtraces;
  for (const std::vector<SiteCounts>& sites : sites_) {
    for (const SiteCounts& site : sites) backtraces.push_back(&site.backtrace);
  }
  lines_.prepare(backtraces);

  for (std::size_t index = 0; index < sites_.size(); ++index) {
    Launch& launch = report_.launches[index];
    for (SiteCounts& site : sites_[index]) {
      site.counts.location = lines_.blame(site.backtrace).value_or(launch.location);
      merge(launch.lines, site.counts);
    }
    const auto rank = [](const LineCounts& line) {
      return std::tuple(~line.counts.waste(), line.location.line, line.traffic, line.array);
    };
    std::sort(launch.lines.begin(), launch.lines.end(),
              [&](const auto& left, const auto& right) { return rank(left) < rank(right); });
  }
  sites_.clear();
  known_faults_.clear();
  return std::exchange(report_, {});
}

}  // namespace warpbook::emulator
