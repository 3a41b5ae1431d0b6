/// @file
/// The class's work, laid out for JPlag or Dolos.
#pragma once

#include <vector>

#include "common/classroom/students.h"

namespace warpbook {

/// Writes base/NAME.cpp for each starter, and submissions/STUDENT/NAME.cpp for each changed answer,
/// with its headers' text before it. Both tools choose files by their ending.
void write_for_similarity(const fs::path& folder, const std::vector<Student>& students,
                          const std::vector<Exercise>& exercises);

}  // namespace warpbook
