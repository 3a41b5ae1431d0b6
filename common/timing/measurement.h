/// @file
/// The result of timing one thing.
#pragma once

#include <map>
#include <string>

namespace warpbook {

using Figures = std::map<std::string, double>;

/// Google Benchmark's counters, by name. `docs/measuring.md` lists them.
struct Measurement {
  Figures counters;

  /// The median.
  [[nodiscard]] double seconds() const { return counters.at("seconds"); }
  [[nodiscard]] double spread() const { return counters.at("spread"); }
  [[nodiscard]] double gigabytes_per_second() const {
    return counters.at("bytes") / seconds() / 1e9;
  }
  [[nodiscard]] double teraflops() const { return counters.at("operations") / seconds() / 1e12; }

  /// Its speed over that of a baseline that took turns with it. Above 1 is faster.
  [[nodiscard]] double share_of(const std::string& baseline) const {
    return counters.at("share_of_" + baseline);
  }
};

}  // namespace warpbook
