/// @file
/// The verdict on a file: from the emulator always, and from the GPU too where there is one.
#pragma once

#include "common/checker/program.h"

namespace warpbook {

struct CheckOptions {
  std::string backend{};  ///< "gpu" insists on one, "emulator" leaves it out, and empty uses any.
  Limits limits{};
  std::vector<std::string> more_cases{};  ///< For an exercise: sizes, or names of other problems.
};

/// Whether `backend` calls for a GPU here. Throws UsageError if it insists, and there is none.
bool should_use_gpu(const std::string& backend);

/// Checks a file for correctness. `emulated` is that file, built for the emulator.
CheckResult judge(const Program& emulated, const fs::path& source, const std::string& problem,
                  const CheckOptions& options, int needed_capability = 0);

/// "FAIL kernel.cu, at rows=2 cols=3", and a blank line.
std::string headline(const CheckResult& result, const std::string& subject);

/// The faults, the map of the output and the notes, for a person.
std::string details_text(const CheckResult& result);

}  // namespace warpbook
