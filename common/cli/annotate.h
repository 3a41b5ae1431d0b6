/// @file
/// A report's counts beside the source lines that they belong to.
#pragma once

#include <string>

#include "common/cli/estimate_text.h"
#include "common/report/report.h"

namespace warpbook {

/// All that `explain` prints: what the program printed, each launch's lines with their counts, the
/// diagrams, and the verdict.
std::string explanation(const Report& report, const std::string& output,
                        const std::string& diagrams, const ChosenCards& chosen);

}  // namespace warpbook
