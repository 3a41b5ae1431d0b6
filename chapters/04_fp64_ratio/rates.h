// Turns a chain kernel's clock counts into rates.
#pragma once

#include <optional>

#include "chapters/04_fp64_ratio/steps/chains.h"
#include "common/chapter/lab.h"

struct Rate {
  double per_clock;   // Results, on one multiprocessor.
  double clock_mhz;   // The clock that really ran: clocks counted, over the time that they took.
  double per_second;  // Results, on the whole card.

  [[nodiscard]] double teraflops() const { return 2 * per_second / 1e12; }
};

// Verifies the kernel and, if there is a GPU, runs one block of `warps` on each multiprocessor.
std::optional<Rate> measure_rate(warpbook::Lab& lab, const ChainKernel& kernel, int warps = 32);
