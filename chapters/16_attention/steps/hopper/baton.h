// Makes the warpgroups take strict turns at starting their products.
#pragma once

#include "stages.h"

// Each has a named barrier, at which it waits, and at which the one before it arrives.
template <int Warpgroups>
class Baton {
 public:
  __device__ Baton() {
    if (own_ == Warpgroups - 1) pass();  // So the first has it.
  }

  __device__ void take() const { ptx::wait_at(1 + own_, 2 * warpgroup_threads); }
  __device__ void pass() const {
    ptx::arrive_at(1 + (own_ + 1) % Warpgroups, 2 * warpgroup_threads);
  }

 private:
  int own_ = warp_index() / 4;
};
