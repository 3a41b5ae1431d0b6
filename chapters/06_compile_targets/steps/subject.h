#pragma once

inline constexpr int subject_threads = 256;

void run_waves(const float* in, float* out, int count);
void run_mix(const float* in, float* out, int count);
void run_nothing();
