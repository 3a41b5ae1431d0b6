// Step 4's softmax, for a row that any team holds.
#pragma once

#include "reduce.h"

template <class T>
struct Softmax {
  T* out;

  template <class Row>
  __device__ void operator()(const Row& row) const {
    const float largest = row.reduce(Max());
    // __expf is quicker, and its error is far below a BF16's rounding.
    const auto powers = row.map([=](float value) {
      return sizeof(T) < sizeof(float) ? __expf(value - largest) : expf(value - largest);
    });
    const float total = powers.reduce(Sum());
    const float scale = total == 0 ? 0 : 1 / total;
    powers.store(out, [=](float power) { return power * scale; });
  }
};
