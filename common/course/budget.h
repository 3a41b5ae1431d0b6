/// @file
/// Limits on what the emulator counts. They grade technique the same way on every machine.
#pragma once

#include <string>
#include <vector>

#include "common/draw/table.h"
#include "common/emulator/report/report.h"

namespace warpbook {

struct Budget {
  std::string metric;
  double limit;
};

/// What a manifest may set a budget on.
std::vector<std::string> metric_names();

struct Audit {
  Table table{{"budget", "counted", "limit", "verdict"}};
  std::vector<Fault> faults{};  ///< One for each budget that was missed, at its worst line.
};

Audit audit(const std::vector<Budget>& budgets, const Report& report);

}  // namespace warpbook
