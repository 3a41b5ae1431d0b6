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
  fs::path libraries;
  std::string compiler;
  std::string nvcc;  ///< Empty if the build has no toolkit.
  std::string gpu_targets;
  std::vector<std::string> emulator_flags;
  std::vector<std::string> emulator_links;
  std::vector<std::string> gpu_links;

  [[nodiscard]] std::vector<std::string> problems() const;

  /// Throws UsageError if there is no such problem.
  [[nodiscard]] fs::path problem_library(const std::string& name) const;
};

}  // namespace warpbook
