/// @file
/// Ties a problem to the function that a learner writes.
#pragma once

#include "common/verify/call.h"

namespace warpbook {

struct Submission {
  Problem problem;
  Call call;
};

/// Each problem's file defines this. `warpbook` links one such file with the learner's code.
Submission submission();

}  // namespace warpbook
