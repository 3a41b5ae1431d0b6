#include "common/base/files.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <sstream>

#include "common/base/ending.h"
#include "common/base/error.h"
#include "common/base/text.h"

namespace warpbook {
namespace {

[[noreturn]] void fail(std::string_view verb, const fs::path& path, std::string_view reason) {
  throw UsageError(fmt::format("cannot {} {}: {}.", verb, display_path(path), reason));
}

}  // namespace

std::string read_file(const fs::path& path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) fail("read", path, "it is a folder");
  std::ifstream file(path, std::ios::binary);
  if (!file) fail("read", path, std::strerror(errno));
  std::ostringstream contents;
  contents << file.rdbuf();
  return contents.str();
}

void write_file(const fs::path& path, std::string_view contents) {
  std::error_code error;
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  if (error) fail("write", path, error.message());

  const auto held = hold_off_ending();
  const fs::path draft = fmt::format("{}.{}.tmp", path.string(), getpid());
  std::ofstream file(draft, std::ios::binary);
  file << contents;
  file.close();
  if (file) {
    fs::rename(draft, path, error);
  } else {
    error.assign(errno, std::generic_category());
  }
  if (error) {
    const std::string reason = error.message();
    fs::remove(draft, error);
    fail("write", path, reason);
  }
}

void check_writable(const fs::path& path) {
  std::error_code error;
  if (path.empty() || fs::is_directory(path, error)) fail("write", path, "it names no file");
  fs::path folder = fs::absolute(path).parent_path();
  while (!fs::exists(folder, error)) folder = folder.parent_path();
  if (!fs::is_directory(folder, error))
    fail("write into", folder, "it is a file, and not a folder");
  if (access(folder.c_str(), W_OK) != 0) fail("write", path, std::strerror(errno));
}

std::string source_line(const fs::path& path, int line) {
  // The path may come from a program that is being judged, and name a pipe or a device.
  if (std::error_code ignored; !fs::is_regular_file(path, ignored)) return {};
  std::ifstream file(path, std::ios::binary);
  std::string text;
  for (int number = 0; number < line; ++number) {
    if (!std::getline(file, text)) return {};
  }
  if (text.ends_with('\r')) text.pop_back();
  return std::string(without_bom(text));
}

std::string display_path(const fs::path& path) {
  std::error_code ignored;
  const fs::path relative = path.lexically_normal().lexically_relative(fs::current_path(ignored));
  return relative.empty() || *relative.begin() == ".." ? path.string() : relative.string();
}

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::error_code ignored;
  std::vector<fs::path> entries(fs::directory_iterator(folder, ignored), {});
  std::sort(entries.begin(), entries.end());
  return entries;
}

void copy_with_folders(const fs::path& from, const fs::path& to) {
  std::error_code error;
  fs::create_directories(to.parent_path(), error);
  if (!error) fs::copy_file(from, to, fs::copy_options::overwrite_existing, error);
  if (error) fail("copy", from, error.message());
}

bool is_inside(const fs::path& path, const fs::path& folder) {
  const fs::path relative = path.lexically_relative(folder);
  return !relative.empty() && *relative.begin() != "..";
}

fs::path own_executable() { return fs::read_symlink("/proc/self/exe"); }

TemporaryFolder::TemporaryFolder() {
  std::string pattern = fs::temp_directory_path() / "warpbook-XXXXXX";
  const auto held = hold_off_ending();
  if (mkdtemp(pattern.data()) == nullptr) fail("create", pattern, std::strerror(errno));
  temporary_folders().insert(path_ = pattern);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  const auto held = hold_off_ending();
  fs::remove_all(path_, ignored);
  temporary_folders().erase(path_);
}

}  // namespace warpbook
