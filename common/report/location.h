/// @file
/// A place in the user's source.
#pragma once

#include <string>

namespace warpbook {

/// A line of the user's source, and the part that it plays.
struct Location {
  std::string file;
  int line = 0;
  std::string note{};

  bool operator==(const Location&) const = default;
};

}  // namespace warpbook
