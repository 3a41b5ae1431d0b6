#include "common/classroom/handout.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "common/base/error.h"
#include "common/base/markdown.h"
#include "common/base/text.h"
#include "common/checker/compile/toolchain.h"
#include "common/classroom/handout_history.h"
#include "common/workbook/catalogue.h"

namespace warpbook {
namespace {

bool is_among(const std::string& word, const std::vector<std::string>& words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

std::set<fs::path> tracked_files(const fs::path& checkout) {
  const Finished listing = git_in(checkout, {"ls-files", "-z"});
  const std::vector<std::string> names = split(listing.output, '\0');
  if (!listing.succeeded() || !is_among("CMakeLists.txt", names)) {
    throw UsageError(fmt::format(
        "a handout holds only what git tracks, and git does not track {}. Run `git init` there, "
        "and `git add` what students should get.\n{}",
        checkout.string(), listing.succeeded() ? "" : trim(listing.output)));
  }
  return {names.begin(), names.end()};
}

/// `file` is relative to the checkout. Exercises are left to the manifests, since their folders
/// also collect copies of people's work.
bool belongs_in_handout(const fs::path& file, const std::vector<std::string>& chapters) {
  const std::vector<std::string> parts(file.begin(), file.end());
  const bool is_code = is_among(file.extension(), {".cu", ".cpp", ".h"});
  if (file.filename().string().starts_with('.') || file.string().ends_with('~') ||
      is_among(file.extension(), {".orig", ".bak"}))
    return false;
  if (parts.size() > 3 && parts[1] == "figures") return is_among(parts[2], chapters);
  if (parts[0] != "chapters") return true;
  if (parts.size() < 3 || parts[2] == "exercises") return false;
  // A chapter may use the code of any earlier one. With no CMakeLists.txt, that is no chapter.
  return is_among(parts[1], chapters) ||
         (parts[1] < chapters.back() && is_code && fs::path(parts[2]).stem() != "main");
}

/// Where each file comes from, by its path in the handout.
std::map<fs::path, fs::path> handout_files(const std::vector<std::string>& chapters) {
  const Toolchain& tools = Toolchain::get();
  std::map<fs::path, fs::path> files;
  for (const char* name :
       {"CMakeLists.txt", "Makefile", "README.md", "LICENSE", ".gitignore", ".gitattributes",
        ".clang-format", ".clang-tidy", ".devcontainer/devcontainer.json", "chapters/shipped.txt"})
    files[name] = tools.checkout / name;
  for (const Exercise& exercise : exercises_of(chapters)) {
    if (fingerprint(read_file(exercise.file)) != exercise.starter) {
      throw UsageError(
          fmt::format("{} is not the starter, so it might give its answer away. `{} reset {}` "
                      "brings the starter back, and keeps your work.",
                      display_path(exercise.file), own_command(), exercise.number));
    }
    files[fs::path("chapters") / exercise.chapter / "exercises" / exercise.file.filename()] =
        exercise.file;
  }
  const auto add_folder = [&](const fs::path& root, const char* folder, bool takes_only_chosen) {
    if (root.empty() || !fs::exists(root / folder)) return;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root / folder)) {
      const fs::path file = entry.path().lexically_relative(root);
      if (entry.is_regular_file() && !entry.is_symlink() && belongs_in_handout(file, chapters) &&
          (!takes_only_chosen || is_among(*std::next(file.begin()), chapters)))
        files[file] = entry.path();
    }
  };
  for (const char* folder : {"chapters", "common", "docs"})
    add_folder(tools.checkout, folder, false);
  add_folder(tools.own, "chapters", true);
  return files;
}

/// Rows of tables and pointers onwards go with what they lead to. Other links become plain words.
void drop_dead_links(const fs::path& page) {
  write_file(
      page,
      change_prose(read_file(page), [&](const std::string& line) -> std::optional<std::string> {
        const std::string kept = change_links(line, [&](const Link& link) {
          return fs::exists(page.parent_path() / link.path) ? link.markdown : link.words;
        });
        const bool is_only_a_pointer = line.starts_with("| [") || line.starts_with("Then go on to");
        return kept != line && is_only_a_pointer ? std::nullopt : std::optional(kept);
      }));
}

}  // namespace

std::string list_of_files(const std::string& heading, const std::vector<fs::path>& files) {
  std::string text = files.empty() ? "" : heading + "\n";
  for (const fs::path& file : files) text += fmt::format("  {}\n", printable(file.string()));
  return text;
}

std::string Contents::text() const {
  return list_of_files("Taken from your own folder:", own) +
         list_of_files("Left out, since git does not track them:", left_out);
}

Contents fill_handout(const fs::path& folder, const std::vector<std::string>& chapters) {
  const fs::path& checkout = Toolchain::get().checkout;
  const std::set<fs::path> tracked = tracked_files(checkout);
  Contents contents;
  std::vector<fs::path> pages;
  for (const auto& [file, source] : handout_files(chapters)) {
    if (source != checkout / file) {
      contents.own.push_back(file);
    } else if (!tracked.contains(file) && file.parent_path().filename() == "exercises") {
      throw UsageError(fmt::format("{} is an exercise, but git does not track it. `git add` it.",
                                   display_path(source)));
    } else if (!tracked.contains(file)) {
      contents.left_out.push_back(file);
      continue;
    }
    copy_with_folders(source, folder / file);
    if (file.extension() == ".md") pages.push_back(folder / file);
  }
  for (const fs::path& page : pages) drop_dead_links(page);
  copy_with_folders(checkout / "common/classroom/kit/check.yml",
                    folder / ".github/workflows/check.yml");
  return contents;
}

}  // namespace warpbook
