/// @file
/// What a command line that was written for nvcc means to the emulator's build.
#pragma once

#include <string>
#include <vector>

#include "common/base/files.h"

namespace warpbook {

/// Among the flags for compiling, it stands for a change of the emulator's own target.
inline constexpr std::string_view for_hopper = "-arch=sm_90a";

struct NvccFlags {
  enum class Goal { program, objects, device_link };

  std::vector<std::string> compiling{};  ///< For nvcc, after the emulator's own flags.
  std::vector<std::string> linking{};    ///< For the host compiler, after the objects.
  std::string language{};                ///< From -x. If empty, a file's extension decides.

  // What a build asks of `warpbook nvcc`.
  Goal goal = Goal::program;
  fs::path output{};
  bool lists_headers = false;  ///< For make, as -MD does.
  fs::path header_list{};
  std::string header_list_target{};
};

/// Takes nvcc's flags out of `words`, and leaves all the rest there. Throws UsageError for one that
/// lacks its value, or that asks for something other than objects and programs.
NvccFlags take_nvcc_flags(std::vector<std::string>& words);

}  // namespace warpbook
