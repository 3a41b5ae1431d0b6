/// @file
/// The two operations that WMMA and the PTX functions are made of. A whole warp calls each.
#pragma once

namespace warpbook::emulator {

/// WMMA may load from any memory, and may transpose each 8x8 matrix on the way.
enum class MatrixLoad { ldmatrix, wmma, wmma_transposed };

/// As `ptx::load_matrices`.
void load_matrices(unsigned* pairs, const void* row, MatrixLoad kind);

/// As `ptx::multiply_16x8x16`.
void multiply_fragments(float* sums, const unsigned* a, unsigned b_left, unsigned b_right,
                        int fraction_bits);

int own_lane();

}  // namespace warpbook::emulator
