// A toy solver. Each value takes `steps` steps of x = 0.999 x + 0.001, on its way to 1.
#pragma once

void relax_in_double(const double* in, double* out, int count, int steps);
void relax_in_float(const double* in, double* out, int count, int steps);
void relax_with_stray_literals(const double* in, double* out, int count, int steps);
void relax_in_pairs(const double* in, double* out, int count, int steps);
