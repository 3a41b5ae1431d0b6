/// @file
/// A handout's git repository, which gains a commit each week.
#pragma once

#include <string>
#include <vector>

#include "common/base/files.h"
#include "common/base/process.h"

namespace warpbook {

/// As Warpbook, whatever the instructor's own name or surroundings.
Finished git_in(const fs::path& folder, const std::vector<std::string>& words);

class HandoutHistory {
 public:
  /// Throws UsageError unless the folder is new, empty, or an earlier handout with nothing
  /// uncommitted.
  explicit HandoutHistory(const fs::path& folder);

  [[nodiscard]] bool is_new() const { return last_.empty(); }

  /// The folders' names of those that have been handed out.
  [[nodiscard]] std::vector<std::string> chapters() const;

  struct Commit {
    bool has_changes = true;
    std::vector<fs::path> stale_starters{};  ///< They have changed since, but stay as they were.
  };

  /// Makes the draft the next commit, and merges that with any of the instructor's own. An exercise
  /// that students hold never changes. If it throws UsageError, the folder is as it was.
  [[nodiscard]] Commit commit(const fs::path& draft, const std::string& message) const;

 private:
  [[nodiscard]] std::vector<fs::path> last_files() const;

  fs::path folder_;
  std::string last_;  ///< Warpbook's latest commit.
};

}  // namespace warpbook
