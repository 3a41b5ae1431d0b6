// What the chapter's steps must compute.
#pragma once

#include "common/verify/problem.h"

inline constexpr float norm_epsilon = 1e-5F;

// Its operands are `in` and `out`.
warpbook::Problem softmax_problem(warpbook::Number number);

enum class Norm {
  layer,    // in, weight, bias, out
  rms,      // in, weight, out
  add_rms,  // in, residual, weight, sum, out
};

// The inputs lie within 1 of the offset.
warpbook::Problem norm_problem(Norm norm, warpbook::Number number, double offset = 0);
