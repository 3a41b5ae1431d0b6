/// @file
/// Collects launches and faults, and turns them into a Report.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "common/emulator/checks/finding.h"
#include "common/emulator/trace/source_lines.h"

namespace warpbook::emulator {

/// A site's counts, before its line has been looked up.
struct SiteCounts {
  Backtrace backtrace;
  LineCounts counts;
};

class Journal {
 public:
  void add_launch(Launch launch, std::vector<SiteCounts> sites);

  void add_library_call() { ++report_.library_calls; }
  [[nodiscard]] std::size_t launches() const { return report_.launches.size(); }

  /// Takes the findings of one launch or call. Returns the faults that are new.
  std::vector<Fault> add_findings(const std::vector<Finding>& findings);

  /// Returns whether it is new.
  bool add_note(const std::string& note);

  Report take();

 private:
  Fault locate(const Finding& finding);

  Report report_;
  std::vector<std::vector<SiteCounts>> sites_;  ///< By launch.
  std::set<std::string> known_faults_;
  SourceLines lines_;
};

}  // namespace warpbook::emulator
