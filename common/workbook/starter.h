/// @file
/// An exercise as it was handed out.
#pragma once

#include <string>

#include "common/workbook/exercise.h"

namespace warpbook {

/// The exercise's file or, if that has been worked on, the starter from git's history. Throws
/// UsageError, with the reason, if that does not hold it.
const std::string& starter_of(const Exercise& exercise);

/// Whether the text is the starter, perhaps with other comments or spacing.
bool is_untouched(const Exercise& exercise, const std::string& text);

}  // namespace warpbook
