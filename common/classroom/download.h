/// @file
/// Every file of a download, whether that is a folder or an archive.
#pragma once

#include <string>
#include <vector>

#include "common/base/files.h"
#include "common/classroom/dates.h"

namespace warpbook {

struct HandedFile {
  std::string path;  ///< An archive counts as a folder: "hw2.zip/src/1_guard.cu".
  Time modified = 0;
  fs::path on_disk{};      ///< Empty if it came from an archive,
  std::string bytes{};     ///< in which case these are kept, if it could be source code.
  std::string obstacle{};  ///< Why it cannot be used: "it is a link".

  [[nodiscard]] std::string text() const { return on_disk.empty() ? bytes : read_file(on_disk); }
};

/// Leaves out hidden files, what macOS and Windows add, build folders, and `results`. Links are
/// never followed: one could lead to the solutions. Throws UsageError if the download cannot be
/// read, or is past a limit. An archive inside it that is so becomes one file, with that obstacle.
std::vector<HandedFile> files_of(const fs::path& download, const fs::path& results);

/// The name without its ending, if that is an archive's. Otherwise the whole name.
std::string without_archive_ending(const std::string& name);

}  // namespace warpbook
