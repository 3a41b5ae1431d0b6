/// @file
/// The compilers, flags and libraries that this build of Warpbook was made with.
#pragma once

#include <string>
#include <vector>

#include "common/base/files.h"

namespace warpbook {

struct Toolchain {
  /// Read once, from the lib folder beside the running program's.
  static const Toolchain& get();

  fs::path checkout;  ///< Or the part of it that is installed, in share/warpbook.
  fs::path own;       ///< The instructor's folder that WARPBOOK_OWN names, if any.
  fs::path libraries;
  std::string compiler;
  std::string objcopy;
  std::string built_nvcc;  ///< An installed copy may not have it.
  std::string gpu_targets;
  std::vector<std::string> optimised_flags;  ///< nvcc's, for the emulator's two compilations.
  std::vector<std::string> unoptimised_flags;
  std::vector<std::string> emulator_links;
  std::vector<std::string> gpu_links;

  /// WARPBOOK_NVCC, or the build's, or another that is installed. Failing those it fetches one, or
  /// throws UsageError.
  [[nodiscard]] const std::string& nvcc() const;
  [[nodiscard]] bool builds_for_gpus() const {
    return !gpu_links.empty() && fs::exists(built_nvcc);
  }

  [[nodiscard]] std::vector<std::string> problems() const;

  /// To link with a learner's code. Beside it lies the same as a shared library, for `warpbook` to
  /// load. Throws UsageError if there is no such problem.
  [[nodiscard]] fs::path problem_library(const std::string& name) const;
};

}  // namespace warpbook
