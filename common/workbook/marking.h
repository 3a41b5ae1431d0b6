/// @file
/// The verdict on an exercise: correctness first, then how the result was made, and then its
/// budgets.
#pragma once

#include <string>

#include "common/checker/judge.h"
#include "common/workbook/exercise.h"

namespace warpbook {

/// Whether one of that name has been built.
bool is_problem(const std::string& word);

/// Marks `file` as an answer to the exercise.
CheckResult mark(const Exercise& exercise, const fs::path& file, const CheckOptions& options);

/// Marks the learner's own file, and keeps the verdict. It is skipped if it has not been started,
/// or fails for that under WARPBOOK_STRICT=1.
CheckResult mark_own_work(const Exercise& exercise, const CheckOptions& options);

/// The verdict and all that goes with it, for a person.
std::string marking_text(const Exercise& exercise, const CheckResult& result);

/// What the learner should do after this verdict on their own file.
std::string follow_up_text(const Exercise& exercise, const CheckResult& result);

}  // namespace warpbook
