/// @file
/// What people and course systems read, made afresh from the marks.
#pragma once

#include <vector>

#include "common/classroom/marks.h"
#include "common/classroom/report_folder.h"

namespace warpbook {

/// gradebook.csv, junit.xml, changes.csv, mistakes.html, and a file for each student in feedback/.
Reports reports_of(const std::vector<Mark>& marks, const Assignment& assignment);

/// term.csv, over the assignments that have a gradebook in this folder.
Reports term_report(const fs::path& folder, const Course& course, const std::vector<Person>& roster,
                    const Adjustments& adjustments);

}  // namespace warpbook
