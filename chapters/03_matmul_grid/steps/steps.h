// Every step sets c (m x n) to a (m x k) times b (k x n). All three are row-major.
#pragma once

void matmul_swapped_grid(const float* a, const float* b, float* c, int m, int n, int k);
void matmul_lanes_on_rows(const float* a, const float* b, float* c, int m, int n, int k);
void matmul_lanes_on_columns(const float* a, const float* b, float* c, int m, int n, int k);
void matmul_tiled(const float* a, const float* b, float* c, int m, int n, int k);
