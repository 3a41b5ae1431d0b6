// Kernels that run one instruction over and over, and count the clocks that it takes.
#pragma once

#include <cstddef>

// Each chain takes this many steps in one round of the loop, whose own instructions then count for
// little.
inline constexpr int steps_per_round = 64;

struct ChainLaunch {
  int blocks;
  int threads;
  int rounds;
  std::size_t
      shared_bytes;  // Never used. Asking for most of it keeps other blocks off the multiprocessor.
  double* ends;      // Gets each thread's chains' last values, added up.
  long long* clocks;  // Gets each block's clock count.
};

struct ChainKernel {
  const char* name;
  int chains;
  int results_per_step;
  void (*launch)(const ChainLaunch& how);
  double (*exact_step)(double value);  // What one step does, for the check.
  double tolerance;
};

// The first chain starts from this value, the next from one more, and so on.
inline constexpr int first_value = 2;

ChainKernel fp32_chains(int chains = 8);  // 1, 2, 4 or 8 chains.
ChainKernel fp64_chains(int chains = 8);
ChainKernel fp16_chains();
ChainKernel int32_chains();
ChainKernel sine_chains();
ChainKernel fp32_division_chains();
ChainKernel fp32_root_chains();
ChainKernel fp64_division_chains();
ChainKernel fp64_root_chains();
