// Every step reads a row-major matrix of rows x cols, and writes its transpose, of cols x rows.
#pragma once

void transpose_on_cpu(const float* in, float* out, int rows, int cols);

void transpose_naive(const float* in, float* out, int rows, int cols);
void transpose_tiled(const float* in, float* out, int rows, int cols);
void transpose_coalesced(const float* in, float* out, int rows, int cols);
void transpose_padded(const float* in, float* out, int rows, int cols);
void transpose_swizzled(const float* in, float* out, int rows, int cols);
void transpose_tuned(const float* in, float* out, int rows, int cols);
