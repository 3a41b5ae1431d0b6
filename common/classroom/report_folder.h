/// @file
/// Writes reports without losing what the instructor has typed into earlier ones.
#pragma once

#include <map>
#include <string>

#include "common/classroom/hand_ins.h"

namespace warpbook {

/// By their paths in the folder.
using Reports = std::map<fs::path, std::string>;

/// A file that is not as it was last written moves to edited/ first. Returns a notice of each.
Notices write_reports(const fs::path& folder, const Reports& reports);

}  // namespace warpbook
