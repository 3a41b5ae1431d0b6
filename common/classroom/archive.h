/// @file
/// Reading and writing archives. Nothing is unpacked to disk, so no path can leave its folder.
#pragma once

#include <cstdint>
#include <ctime>
#include <functional>
#include <string>

#include "common/base/files.h"

namespace warpbook {

struct ArchiveEntry {
  std::string path;
  std::uint64_t size;  ///< As the archive claims.
  std::time_t modified;
  bool is_ordinary;  ///< Not a link, a pipe or a device.
  /// Its bytes. It stops soon after there are more than `most`.
  std::function<std::string(std::uint64_t most)> read;
};

using EntryVisitor = std::function<void(const ArchiveEntry&)>;

/// Visits all but the folders of a zip, tar, 7z or rar. Throws UsageError, with only the reason.
void read_archive(const fs::path& file, const EntryVisitor& visit);
void read_archive_in(const std::string& bytes, const EntryVisitor& visit);

/// The bytes of a zip of all that the folder holds.
std::string zip_of(const fs::path& folder);

}  // namespace warpbook
