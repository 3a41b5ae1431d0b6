/// @file
/// An autograder for Gradescope, and the result that it gives.
#pragma once

#include <string>

#include "common/classroom/handout.h"
#include "common/classroom/marks.h"

namespace warpbook {

/// Gradescope stops a run after ten minutes, and then shows nothing.
inline constexpr int gradescope_seconds = 570;

/// Lays out what its zip holds, for a course of one assignment.
Contents fill_autograder(const fs::path& folder, const Course& course);

/// results.json. Gradescope keeps the deadlines itself, so no late rule applies.
std::string gradescope_result(const Mark& mark, const Assignment& assignment,
                              const Notices& notices);

}  // namespace warpbook
