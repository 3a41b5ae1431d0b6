/// @file
/// Checks a learner's own work on several exercises, and shows it as marks.
#pragma once

#include <vector>

#include "common/checker/judge.h"
#include "common/workbook/exercise.h"

namespace warpbook {

/// A fail if any fails, and skipped if none has been started.
Verdict check_several(const std::vector<Exercise>& exercises, const CheckOptions& options,
                      bool as_json);

}  // namespace warpbook
