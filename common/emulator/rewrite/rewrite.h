/// @file
/// Turns CUDA source into C++ for the emulator. Every token stays on its line, so the compiler,
/// gdb and the emulator's reports all point into the original file.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/base/files.h"

namespace warpbook::emulator {

/// Rewrites one text, and leaves its includes alone.
std::string rewrite_source(std::string_view source);

/// Rewrites `source` into `output`. Headers that it includes with quotes, from its own folder or
/// from `include_folders`, get rewritten copies beside `output` where they need them.
/// Returns every file that was read.
std::vector<fs::path> rewrite_file(const fs::path& source, const fs::path& output,
                                   const std::vector<fs::path>& include_folders = {});

}  // namespace warpbook::emulator
