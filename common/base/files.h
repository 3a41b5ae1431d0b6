/// @file
/// Reading and writing whole files, with errors that name the file.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace warpbook {

namespace fs = std::filesystem;

/// The bytes of a file. Throws UsageError if it is missing or unreadable.
std::string read_file(const fs::path& path);

/// Replaces a file in one step, so that an interruption leaves the old one. Makes its folder.
void write_file(const fs::path& path, std::string_view contents);

/// Throws what write_file would, without writing.
void check_writable(const fs::path& path);

/// One line of a text file, counted from 1. Empty if there is no such file or line.
std::string source_line(const fs::path& path, int line);

/// The path as a user would type it: relative if it lies under the working directory.
std::string display_path(const fs::path& path);

/// What a folder holds, in order. Nothing if it is missing or cannot be read.
std::vector<fs::path> entries_of(const fs::path& folder);

/// Copies a file with its permissions, and makes the new one's folder.
void copy_with_folders(const fs::path& from, const fs::path& to);

/// Whether `path` is `folder` or lies under it, going by their names alone.
bool is_inside(const fs::path& path, const fs::path& folder);

/// The running executable.
fs::path own_executable();

/// A new folder that is removed with this object.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  [[nodiscard]] const fs::path& path() const { return path_; }
  fs::path operator/(const fs::path& name) const { return path_ / name; }

 private:
  fs::path path_;
};

}  // namespace warpbook
