/// @file
/// Faults as a person reads them.
#pragma once

#include <string>

#include "common/emulator/report/report.h"

namespace warpbook {

/// "(32, 8, 1)".
std::string to_text(const Extent& extent);

/// "kernel.cu:12".
std::string to_text(const Location& location);

/// The message, each line of source that is involved, and the advice.
std::string to_text(const Fault& fault);

}  // namespace warpbook
