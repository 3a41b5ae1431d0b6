#include "common/classroom/handout_history.h"

#include <fmt/format.h>

#include "common/base/error.h"
#include "common/base/text.h"

namespace warpbook {
namespace {

constexpr const char* own_address = "warpbook@example.invalid";

std::string must_git(const fs::path& folder, const std::vector<std::string>& words) {
  const Finished finished = git_in(folder, words);
  if (!finished.succeeded())
    throw UsageError(fmt::format("git {} failed: {}", words[0], trim(finished.output)));
  return finished.output;
}

void start_repository(const fs::path& folder) {
  must_git(folder, {"init", "--quiet", "--template="});
  must_git(folder, {"symbolic-ref", "HEAD", "refs/heads/main"});
}

}  // namespace

Finished git_in(const fs::path& folder, const std::vector<std::string>& words) {
  // The instructor may have no name set in git, and may be inside a hook of another repository.
  Command git{{"env", "-u", "GIT_DIR", "-u", "GIT_WORK_TREE", "-u", "GIT_INDEX_FILE"}};
  for (const char* role : {"AUTHOR", "COMMITTER"}) {
    git.arguments.push_back(fmt::format("GIT_{}_NAME=Warpbook", role));
    git.arguments.push_back(fmt::format("GIT_{}_EMAIL={}", role, own_address));
  }
  git.arguments.insert(git.arguments.end(), {"git", "-C", folder});
  git.arguments.insert(git.arguments.end(), words.begin(), words.end());
  return run(git);
}

HandoutHistory::HandoutHistory(const fs::path& folder) : folder_(fs::absolute(folder)) {
  if (!fs::exists(folder_) || (fs::is_directory(folder_) && fs::is_empty(folder_))) {
    check_writable(folder_ / "file");
    return;
  }
  const Finished log = git_in(folder_, {"log", "-1", "--format=%H", "--no-merges",
                                        R"(--grep=^Warpbook\(: .*\)\?$)", "--basic-regexp"});
  if (fs::exists(folder_ / ".git") && log.succeeded() && !fs::exists(folder_ / "tests"))
    last_ = trim(log.output);
  if (last_.empty()) {
    throw UsageError(fmt::format(
        "{} is in use. Choose a new or an empty folder, or an earlier handout.", folder.string()));
  }
  if (!must_git(folder_, {"status", "--porcelain", "--untracked-files=no"}).empty())
    throw UsageError(fmt::format(
        "{} has changes that are not committed. Commit or undo them first.", folder.string()));
}

std::vector<fs::path> HandoutHistory::last_files() const {
  if (is_new()) return {};
  const std::vector<std::string> names =
      split(must_git(folder_, {"ls-tree", "-rz", "--name-only", last_}), '\0');
  return {names.begin(), names.end() - 1};
}

std::vector<std::string> HandoutHistory::chapters() const {
  std::vector<std::string> names;
  for (const fs::path& file : last_files()) {
    const bool is_sign = file.filename() == "exercises.yaml" || file.filename() == "README.md";
    if (is_sign && file.parent_path().parent_path() == "chapters")
      names.push_back(file.parent_path().filename());
  }
  return names;
}

HandoutHistory::Commit HandoutHistory::commit(const fs::path& draft,
                                              const std::string& message) const {
  Commit made;
  start_repository(draft);
  if (!is_new()) {
    must_git(draft, {"fetch", "--quiet", folder_, "HEAD"});
    must_git(draft, {"update-ref", "HEAD", last_});
  }
  for (const fs::path& file : last_files()) {
    const bool is_exercise = file.parent_path().filename() == "exercises";
    if (!is_exercise && (file != "course.yaml" || fs::exists(draft / file))) continue;
    const std::string held = must_git(folder_, {"cat-file", "blob", last_ + ":" + file.string()});
    if (fs::exists(draft / file) && as_typed(read_file(draft / file)) != as_typed(held))
      made.stale_starters.push_back(file);
    write_file(draft / file, held);
  }
  must_git(draft, {"add", "--all", "--force"});
  made.has_changes = !git_in(draft, {"diff", "--cached", "--quiet"}).succeeded();
  if (!made.has_changes) return made;
  must_git(draft,
           {"commit", "--quiet", "--no-verify", "--no-gpg-sign", "--message=Warpbook: " + message});

  if (is_new()) {
    fs::create_directories(folder_);
    start_repository(folder_);
  }
  must_git(folder_, {"fetch", "--quiet", draft, "main"});
  const Finished merged =
      git_in(folder_, {"merge", "--quiet", "--ff", "--no-verify", "--no-gpg-sign",
                       "--message=Merge the new chapters", "FETCH_HEAD"});
  if (merged.succeeded()) return made;
  git_in(folder_, {"merge", "--abort"});
  throw UsageError(
      fmt::format("your own changes in {} clash with the new files, so it is as it was. To settle "
                  "that by hand, "
                  "run `git merge FETCH_HEAD` there.\n{}",
                  display_path(folder_), trim(merged.output)));
}

}  // namespace warpbook
