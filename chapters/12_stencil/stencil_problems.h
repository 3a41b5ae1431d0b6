// What the steps compute.
#pragma once

#include "common/verify/problem.h"

namespace warpbook {

Problem filter_problem(int radius);

/// Its second operand has the factors for the window's rows, and then those for its columns.
Problem separable_problem(int radius);

Problem heat_problem(int time_steps);

}  // namespace warpbook
