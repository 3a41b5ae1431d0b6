/// @file
/// The folder that `warpbook grade` goes on from.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/classroom/course.h"
#include "common/classroom/gradebook.h"

namespace warpbook {

/// A course has a gradebook for each assignment in it, and otherwise it is one itself.
void open_results(const fs::path& out, const Assignment& assignment,
                  const std::optional<std::string>& seed);

/// With no course, a gradebook goes on covering all that it has ever graded.
Assignment with_earlier_exercises(Assignment assignment, const std::vector<Record>& records,
                                  const std::string& without);

}  // namespace warpbook
