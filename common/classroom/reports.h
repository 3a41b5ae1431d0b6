/// @file
/// What people and course systems read, made afresh from the students' result files.
#pragma once

#include <vector>

#include "common/classroom/gradebook.h"

namespace warpbook {

/// Writes gradebook.csv, junit.xml, and a file for each student in feedback/.
void write_reports(const Gradebook& gradebook, const std::vector<Student>& students,
                   const std::vector<Exercise>& exercises);

}  // namespace warpbook
