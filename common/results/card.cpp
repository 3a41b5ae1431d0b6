#include "common/results/card.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "common/base/text.h"
#include "common/timing/statistics.h"

namespace warpbook {
namespace {

/// NaN if the measurement lacks it.
double figure_of(const Measurement& measurement, const std::string& kind) {
  const auto counter = [&](const std::string& name) {
    return measurement.counters.contains(name) ? measurement.counters.at(name) : std::nan("");
  };
  if (kind == "teraflops") return counter("operations") / counter("seconds") / 1e12;
  if (kind == "gigabytes_per_second") return counter("bytes") / counter("seconds") / 1e9;
  if (kind == "operations_per_byte") return counter("operations") / counter("bytes");
  return counter(kind);
}

template <class Map>
std::vector<std::string> endings(const std::vector<Recording>& recordings, Map Recording::*map,
                                 const std::string& prefix) {
  std::set<std::string> found;
  for (const Recording& recording : recordings) {
    for (const auto& entry : recording.*map) {
      if (entry.first.starts_with(prefix)) found.insert(entry.first.substr(prefix.size()));
    }
  }
  return {found.begin(), found.end()};
}

}  // namespace

std::optional<double> Card::figure(const std::string& trial, const std::string& kind) const {
  std::vector<double> values;
  for (const Recording& recording : recordings) {
    if (!recording.measurements.contains(trial)) continue;
    // The bounds keep a damaged file from wrecking a chart's axes.
    const double value = figure_of(recording.measurements.at(trial), kind);
    if (value > 1e-9 && value < 1e9) values.push_back(value);
  }
  return values.empty() ? std::nullopt : std::optional(median(values));
}

std::vector<std::string> Card::trials_under(const std::string& prefix) const {
  return endings(recordings, &Recording::measurements, prefix);
}

std::vector<std::string> Card::remarks_under(const std::string& prefix) const {
  return endings(recordings, &Recording::context, prefix);
}

std::string Card::fact(const std::string& key) const {
  std::set<std::string> values;
  for (const Recording& recording : recordings) {
    if (recording.context.contains(key))
      values.insert(printable(key == "date" ? recording.day() : recording.context.at(key)));
  }
  return join({values.begin(), values.end()}, ", ");
}

std::vector<Card> read_cards(const std::vector<fs::path>& files) {
  std::vector<Card> cards;
  for (const fs::path& file : files) {
    Recording recording = Recording::read(file);
    const std::string name = printable(recording.device.name);
    const auto same = std::find_if(cards.begin(), cards.end(),
                                   [&](const Card& card) { return card.name == name; });
    (same != cards.end() ? *same : cards.emplace_back(Card{name, {}}))
        .recordings.push_back(std::move(recording));
  }
  return cards;
}

}  // namespace warpbook
