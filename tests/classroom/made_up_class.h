#pragma once

#include <map>
#include <string>
#include <vector>

#include "tests/support/programs.h"

namespace warpbook {

/// Writes a folder for each of `size` students, who have tried chapter 03's five exercises in every
/// way that we could think of. Returns each folder's name, and the statuses that it deserves.
std::map<std::string, std::vector<std::string>> write_made_up_class(const fs::path& submissions,
                                                                    int size);

/// How many kinds of student there are before they repeat.
inline constexpr int kinds_of_student = 12;

}  // namespace warpbook
