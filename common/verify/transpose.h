/// @file
/// The transpose problem.
#pragma once

#include "common/verify/problem.h"

namespace warpbook {

/// `in` has `rows` x `cols` elements, and `out[col][row]` must equal `in[row][col]` exactly.
const Problem& transpose_problem();

}  // namespace warpbook
