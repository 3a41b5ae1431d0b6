// Asks a warp which lane holds which element. Each matrix is 16x16, and each cell holds its own
// number. The lanes write down what they were given, in `seen`: 8 numbers a lane.
#pragma once

constexpr int numbers_per_lane = 8;

// WMMA's a, b and sums, one after another. Before 8.0, lanes hold more of a and b than this shows.
void read_wmma_fragments(float* seen);

// The same for ldmatrix and two of mma.sync. Its b is n x k.
void read_mma_fragments(float* seen);
