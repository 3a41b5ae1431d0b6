/// @file
/// What a chapter is called. One that an instructor has added keeps its number, even when a later
/// release brings a chapter with the same.
#pragma once

#include <string>
#include <vector>

#include "common/base/files.h"

namespace warpbook {

/// The checkout's and the instructor's own, in order.
std::vector<fs::path> chapter_folders();

/// Whether the chapter in this folder comes with Warpbook.
bool is_shipped(const fs::path& chapter);

/// "9", or the folder's whole name if it has given that number up.
std::string chapter_number(const fs::path& chapter);

}  // namespace warpbook
