#include "common/classroom/repository.h"

#include <fmt/format.h>

#include "common/base/process.h"
#include "common/base/text.h"

namespace warpbook {
namespace {

/// Its settings are the student's too. Our commands run none of their programs, and may not fetch.
std::optional<std::string> ask_git(const fs::path& folder, std::vector<std::string> words) {
  if (folder.empty() || !fs::is_directory(folder / ".git")) return std::nullopt;
  words.insert(words.begin(), {"env", "GIT_ALLOW_PROTOCOL=", "git", "--literal-pathspecs",
                               "--git-dir", folder / ".git"});
  const Finished git = run({.arguments = words, .seconds = 10, .output_bytes = 1 << 20});
  return git.succeeded() && !git.output.empty() && !git.output_cut ? std::optional(git.output)
                                                                   : std::nullopt;
}

}  // namespace

std::optional<Version> last_version(const fs::path& folder, fs::path file,
                                    std::optional<Time> before) {
  while (file.has_parent_path() && !fs::exists(folder / file)) file = file.parent_path();
  std::vector<std::string> words{"rev-list", "-1", "--timestamp", "HEAD", "--", file};
  if (before) words.insert(words.begin() + 1, fmt::format("--min-age={}", *before - 1));
  const std::optional<std::string> line = ask_git(folder, words);
  if (!line) return std::nullopt;
  return Version{split(trim(*line), ' ').back(), std::strtol(line->c_str(), nullptr, 10)};
}

std::optional<std::string> text_in(const fs::path& folder, const Version& version,
                                   const fs::path& file) {
  return ask_git(folder,
                 {"cat-file", "blob", version.commit + ":" + file.lexically_normal().string()});
}

}  // namespace warpbook
