#pragma once

#include <map>
#include <string>
#include <vector>

#include "tests/support/programs.h"

namespace warpbook {

/// What one student should be told.
struct Deserved {
  std::vector<std::string> statuses;
  std::string reason;  ///< Words of the feedback, which show that a trick failed as it should.
};

/// Writes a folder for each of `size` students, who have tried chapter 03's five exercises in every
/// way that we could think of. Returns each folder's name, and what it deserves.
std::map<std::string, Deserved> write_made_up_class(const fs::path& submissions, int size);

/// How many kinds of student there are before they repeat.
inline constexpr int kinds_of_student = 12;

}  // namespace warpbook
