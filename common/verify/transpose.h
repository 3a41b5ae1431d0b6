/// @file
/// The transpose problem.
#pragma once

#include "common/verify/problem.h"

namespace warpbook {

/// `in` has `rows` x `cols` elements, and `out[col][row]` must equal `in[row][col]` exactly.
const Problem& transpose_problem();

/// Shapes for any problem with two extents: 1x1, single rows and columns, primes, and one off a
/// tile on either side.
std::vector<Shape> matrix_shapes();

}  // namespace warpbook
