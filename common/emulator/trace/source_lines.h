/// @file
/// From machine addresses to the user's source lines, through addr2line.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "common/emulator/report/report.h"
#include "common/emulator/trace/sites.h"

namespace warpbook::emulator {

/// The calls that have led to the caller, on the host.
Backtrace host_backtrace();

class SourceLines {
 public:
  /// Looks up all of these in one go, which is much quicker than one by one.
  void prepare(const std::vector<const Backtrace*>& backtraces);

  /// The innermost line that the user wrote: not one in `std::min`, or in a copy constructor that
  /// the compiler made up.
  std::optional<Location> blame(const Backtrace& backtrace);

 private:
  std::map<std::uintptr_t, std::optional<Location>> lines_;
};

}  // namespace warpbook::emulator
