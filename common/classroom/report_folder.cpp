#include "common/classroom/report_folder.h"

#include <fmt/format.h>

#include "common/base/text.h"
#include "common/workbook/exercise.h"

namespace warpbook {
namespace {

fs::path set_aside(const fs::path& folder, const fs::path& name) {
  for (int number = 1;; ++number) {
    fs::path copy = folder / "edited" / std::to_string(number) / name;
    if (fs::exists(copy)) continue;
    copy_with_folders(folder / name, copy);
    return copy;
  }
}

}  // namespace

Notices write_reports(const fs::path& folder, const Reports& reports) {
  // A line for each file that has been written here: the fingerprint of its text.
  const fs::path list = folder / ".written";
  const bool is_listed = fs::exists(list);
  std::string written = is_listed ? read_file(list) : "";
  Notices notices;
  for (const auto& [name, text] : reports) {
    const std::string before = fs::exists(folder / name) ? read_file(folder / name) : text;
    if (before != text && !contains(written, fingerprint(before))) {
      notices.push_back(printable(fmt::format(
          "{} {} edited, so it is kept as {}. Only changes in adjustments.csv last.", name.string(),
          is_listed ? "was" : "may have been", display_path(set_aside(folder, name)))));
    }
    if (const std::string line = fingerprint(text); !contains(written, line))
      written += line + "\n";
  }
  write_file(list, written);
  for (const auto& [name, text] : reports) write_file(folder / name, text);
  return notices;
}

}  // namespace warpbook
