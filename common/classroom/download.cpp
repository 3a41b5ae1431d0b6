#include "common/classroom/download.h"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/classroom/archive.h"

namespace warpbook {
namespace {

constexpr std::uint64_t largest_source = 1 << 20;
constexpr std::size_t longest_path = 1000;
constexpr int deepest_folder = 20;
constexpr int deepest_archive = 3;

/// What an archive may unpack to, together with all those inside it.
struct Allowance {
  std::uint64_t most_bytes;
  std::uint64_t most_files;
  std::uint64_t bytes = 0;
  std::uint64_t files = 0;

  void spend(std::uint64_t more_bytes, std::uint64_t more_files) {
    if (more_bytes > most_bytes - bytes)
      throw UsageError("it unpacks to more than " + byte_size(static_cast<double>(most_bytes)));
    if ((files += more_files) > most_files)
      throw UsageError("it holds more than " + count_of(most_files, "file"));
    bytes += more_bytes;
  }
};
constexpr Allowance for_a_download{std::uint64_t{2} << 30, 200'000};
constexpr Allowance for_a_student{128 << 20, 20'000};

bool is_litter(const std::string& name) {
  return (name.starts_with('.') && name != "..") || name == "__MACOSX" || name == "Thumbs.db" ||
         name == "desktop.ini";
}

bool is_archive(const std::string& path) { return without_archive_ending(path) != path; }

/// How much of it is worth keeping.
std::uint64_t room_for(const fs::path& path) {
  static const std::set<std::string> sources{".cu",  ".cuh", ".h",   ".hh", ".hpp",
                                             ".inc", ".inl", ".cpp", ".txt"};
  if (path.stem() == "submission_metadata") return for_a_student.most_bytes;
  return sources.contains(lower_case(path.extension())) ? largest_source : 0;
}

std::string obstacle_to(const std::string& path, bool is_ordinary, std::uint64_t size) {
  if (!is_ordinary) return "it is a link, or no ordinary file";
  if (room_for(path) > 0 && size > room_for(path))
    return "it is larger than " + byte_size(static_cast<double>(room_for(path)));
  return "";
}

// NOLINTBEGIN(misc-no-recursion): folders and archives hold others, to a limited depth.
class Collector {
 public:
  explicit Collector(fs::path results) : results_(std::move(results)) {}

  void add_folder(const fs::path& folder, const std::string& prefix, int depth) {
    for (const fs::path& entry : entries_of(folder)) {
      const std::string path = prefix + entry.filename().string();
      std::error_code ignored;
      struct stat status {};
      if (is_litter(entry.filename()) || fs::equivalent(entry, results_, ignored) ||
          lstat(entry.c_str(), &status) != 0 || fs::exists(entry / "CMakeCache.txt", ignored))
        continue;
      if (!S_ISLNK(status.st_mode) && access(entry.c_str(), R_OK) != 0) {
        files.push_back({.path = path + (S_ISDIR(status.st_mode) ? "/" : ""),
                         .obstacle = "you may not read it"});
      } else if (S_ISDIR(status.st_mode)) {
        const std::size_t before = files.size();
        if (depth < deepest_folder) add_folder(entry, path + "/", depth + 1);
        // A student's folder counts even when it is empty.
        if (depth == deepest_folder || (depth == 0 && files.size() == before))
          files.push_back(
              {.path = path + "/", .obstacle = depth == 0 ? "it is empty" : "it lies too deep"});
      } else if (S_ISREG(status.st_mode) && is_archive(path)) {
        add_students_archive(path, [&](const EntryVisitor& visit) { read_archive(entry, visit); });
      } else {
        files.push_back({path, status.st_mtime, entry, "",
                         obstacle_to(path, S_ISREG(status.st_mode), status.st_size)});
      }
    }
  }

  /// `depth` counts the student's archives that it lies in.
  void add_entry(const ArchiveEntry& entry, const std::string& prefix, int depth,
                 Allowance& allowance) {
    allowance.spend(entry.size, 1);
    std::vector<std::string> parts = split(replaced(entry.path, "\\", "/"), '/');
    std::erase(parts, ".");
    if (parts.empty() || std::ranges::any_of(parts, is_litter)) return;
    const std::string path = prefix + join(parts, "/");
    if (parts[0].empty() || std::ranges::count(parts, "..") > 0 || path.size() > longest_path) {
      files.push_back({.path = prefix + join(parts, "\\").substr(0, longest_path),
                       .obstacle = "its path leaves the archive, or is too long"});
      return;
    }
    const bool is_packed = is_archive(path);
    const std::uint64_t room = is_packed ? for_a_student.most_bytes : room_for(path);
    const bool is_wanted = entry.is_ordinary && room > 0 && entry.size <= room;
    std::string bytes = is_wanted ? entry.read(room) : "";
    const std::uint64_t size = std::max<std::uint64_t>(entry.size, bytes.size());
    allowance.spend(size - entry.size, 0);  // An archive can lie about its sizes.

    const auto open = [&](const EntryVisitor& visit) {
      if (size > room)
        throw UsageError("it is larger than " + byte_size(static_cast<double>(room)));
      read_archive_in(bytes, visit);
    };
    if (!is_packed || !entry.is_ordinary) {
      files.push_back(
          {path, entry.modified, {}, std::move(bytes), obstacle_to(path, entry.is_ordinary, size)});
    } else if (depth == 0) {
      add_students_archive(path, open);
    } else if (depth < deepest_archive) {
      open([&](const ArchiveEntry& inner) { add_entry(inner, path + "/", depth + 1, allowance); });
    } else {
      throw UsageError(fmt::format("its archives lie more than {} deep", deepest_archive));
    }
  }

  std::vector<HandedFile> files;

 private:
  /// One student's bad archive must not stop the others being graded.
  void add_students_archive(const std::string& path,
                            const std::function<void(const EntryVisitor&)>& open) {
    const std::size_t before = files.size();
    Allowance allowance = for_a_student;
    try {
      open([&](const ArchiveEntry& entry) { add_entry(entry, path + "/", 1, allowance); });
      if (files.size() == before) throw UsageError("it is empty");
    } catch (const UsageError& error) {
      files.resize(before);
      files.push_back({.path = path + "/", .obstacle = error.what()});
    }
  }

  fs::path results_;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

std::string without_archive_ending(const std::string& name) {
  for (const std::string_view ending :
       {".zip", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz", ".7z", ".rar"}) {
    if (lower_case(name).ends_with(ending)) return name.substr(0, name.size() - ending.size());
  }
  return name;
}

std::vector<HandedFile> files_of(const fs::path& download, const fs::path& results) {
  Collector collector(results);
  if (fs::is_directory(download)) {
    collector.add_folder(download, "", 0);
    return std::move(collector.files);
  }
  if (!fs::is_regular_file(download))
    throw UsageError(fmt::format("{} is not a folder or an archive.", download.string()));
  try {
    Allowance allowance = for_a_download;
    read_archive(download,
                 [&](const ArchiveEntry& entry) { collector.add_entry(entry, "", 0, allowance); });
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("cannot unpack {}: {}.", download.string(), error.what()));
  }
  return std::move(collector.files);
}

}  // namespace warpbook
