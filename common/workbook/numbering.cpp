#include "common/workbook/numbering.h"

#include <algorithm>

#include "common/base/text.h"
#include "common/checker/compile/toolchain.h"

namespace warpbook {
namespace {

std::string leading_number(const fs::path& chapter) {
  return std::to_string(std::strtol(chapter.filename().c_str(), nullptr, 10));
}

}  // namespace

std::vector<fs::path> chapter_folders() {
  const Toolchain& tools = Toolchain::get();
  std::vector<fs::path> folders = entries_of(tools.checkout / "chapters");
  if (!tools.own.empty())
    std::ranges::copy(entries_of(tools.own / "chapters"), std::back_inserter(folders));
  std::ranges::sort(folders, {}, [](const fs::path& folder) { return folder.filename(); });
  return folders;
}

bool is_shipped(const fs::path& chapter) {
  const fs::path list = chapter.parent_path() / "shipped.txt";
  if (!fs::exists(list)) return false;
  const std::vector<std::string> names = split(read_file(list), '\n');
  return std::any_of(names.begin(), names.end(),
                     [&](const std::string& name) { return trim(name) == chapter.filename(); });
}

std::string chapter_number(const fs::path& chapter) {
  const std::vector<fs::path> folders = chapter_folders();
  const bool is_wanted = std::any_of(folders.begin(), folders.end(), [&](const fs::path& other) {
    return (fs::exists(other / "CMakeLists.txt") || fs::exists(other / "exercises.yaml")) &&
           leading_number(other) == leading_number(chapter) && !is_shipped(other);
  });
  return is_wanted && is_shipped(chapter) ? chapter.filename().string() : leading_number(chapter);
}

}  // namespace warpbook
