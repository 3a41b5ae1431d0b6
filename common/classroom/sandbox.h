/// @file
/// Runs `warpbook` on an untrusted file, where it can see and harm as little as possible.
#pragma once

#include <string>
#include <vector>

#include "common/checker/program.h"
#include "common/classroom/answers.h"

namespace warpbook {

/// Whatever else applies, the limits on time, memory and output do.
enum class Isolation {
  sealed,
  other_user,  ///< For root in a container, where there may be no user namespaces.
  none,
};

/// Holds a copy of the checks and of nothing else: the program, its libraries, the headers and the
/// manifests. That and the system's compilers are all that an answer can see.
class Sandbox {
 public:
  /// Throws UsageError, with the reason, if a correct answer does not pass in it.
  Sandbox(Isolation isolation, Limits limits, std::string seed,
          std::vector<fs::path> secret_folders);

  /// Runs `warpbook check WORDS... FILE --json` on one core, where FILE is the copy under this
  /// name.
  [[nodiscard]] Finished check(const std::vector<std::string>& words, const std::string& name,
                               const Copy& copy, int core) const;

  /// The longest that a check with so many hidden cases is given.
  static double most_seconds(Limits limits, std::size_t hidden_cases);

 private:
  [[nodiscard]] std::vector<std::string> isolating_command(const fs::path& answer_folder) const;

  TemporaryFolder kit_;
  Isolation isolation_;
  Limits limits_;
  std::string seed_;
  std::vector<fs::path> secret_folders_;
};

}  // namespace warpbook
