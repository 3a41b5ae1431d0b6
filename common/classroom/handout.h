/// @file
/// The students' copy of the workbook.
#pragma once

#include <string>
#include <vector>

#include "common/base/files.h"

namespace warpbook {

/// What the instructor should know of a handout.
struct Contents {
  std::vector<fs::path> left_out{};  ///< For being untracked.
  std::vector<fs::path> own{};       ///< Taken from the instructor's own folder.

  [[nodiscard]] std::string text() const;
};

/// A line for each, under the heading. Empty if there are none.
std::string list_of_files(const std::string& heading, const std::vector<fs::path>& files);

/// Copies the files that git tracks, as they stand, less `solutions/`, `tests/` and the other
/// chapters. Throws UsageError if an exercise is not its starter.
Contents fill_handout(const fs::path& folder, const std::vector<std::string>& chapters);

}  // namespace warpbook
