/// @file
/// Which files a message may blame.
#pragma once

#include <string_view>

#include "common/base/text.h"

namespace warpbook {

/// False for the system's headers and the emulator's.
inline bool is_own_code(std::string_view file) {
  return !file.starts_with("/usr/include/") && !file.starts_with("/usr/lib/") &&
         !contains(file, "/include/c++/") && !contains(file, "/common/emulator/");
}

}  // namespace warpbook
