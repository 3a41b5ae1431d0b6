/// @file
/// Small kernels that each hold one part of a GPU to its limit, and so measure a card's constants.
#pragma once

#include <functional>

#include "common/cuda/card_constants.h"

namespace warpbook {

/// The GPU's time for some work, in seconds, with L2 flushed first.
using Timer = std::function<double(const std::function<void()>&)>;

/// What the probes share. The card's clock and sizes must be known before they run.
struct Bench {
  CardConstants& card;
  Timer seconds;
  int turns;  ///< Of each probe's loop. Thousands make the launch's own cost count for nothing.

  [[nodiscard]] double clocks(const std::function<void()>& work) const {
    return seconds(work) * card.clocks_per_second();
  }
  /// Enough to fill every multiprocessor.
  [[nodiscard]] int blocks() const {
    return static_cast<int>(card.multiprocessors * card.warps * 32) / block_size;
  }
  /// How many of them a multiprocessor does in a clock, if each thread does `count`.
  [[nodiscard]] double rate(double count, const std::function<void()>& work) const {
    return count * blocks() * block_size / card.multiprocessors / clocks(work);
  }

  static constexpr int block_size = 256;
};

void probe_arithmetic(const Bench& bench);
void probe_memory(const Bench& bench);
void probe_launches(const Bench& bench);

}  // namespace warpbook
