#pragma once

// A filter's window is a square, 2 * radius + 1 pixels wide, round each pixel. The output is the
// sum of those pixels, each times its weight. Beyond the image's edge, the nearest pixel stands in.
// The weights are in host memory, row by row. These two have a radius of 2.
void filter_naive(const float* in, const float* weights, float* out, int rows, int cols);
void filter_marching(const float* in, const float* weights, float* out, int rows, int cols);

template <int radius>  // 1, 2 or 4.
void filter_constant(const float* in, const float* weights, float* out, int rows, int cols);
template <int radius>  // 1, 2 or 4.
void filter_tiled(const float* in, const float* weights, float* out, int rows, int cols);
template <int radius>  // 2, 4 or 8.
void filter_strips(const float* in, const float* weights, float* out, int rows, int cols);

// The weight at (y, x) is factors[y] * factors[width + x].
template <int radius>  // 2, 4 or 8.
void filter_separable(const float* in, const float* factors, float* out, int rows, int cols);

// These let heat flow for one time step, in a box whose walls let none out. A plane must have fewer
// than 2^31 cells.
void heat_each(const float* before, float* after, int planes, int rows, int cols);
void heat_marching(const float* before, float* after, int planes, int rows, int cols);

// These take two time steps.
void heat_two_launches(const float* before, float* after, int planes, int rows, int cols);
void heat_two_in_one(const float* before, float* after, int planes, int rows, int cols);
