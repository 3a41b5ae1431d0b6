// FP32 matrices as pairs of FP16: a high part, and a low part for what that leaves over.
#pragma once

#include "../operand.h"

// Each 128 bytes of a row hold the high parts of 32 values along k, and then their low parts.
constexpr int split_depth = 32;

// FP16 spans only 2^-24 to 2^16. So a matrix is first multiplied by the power of two that brings
// its largest value just under 2^15. That is exact, and is undone at the end.
__device__ inline int exponent_to_add(float largest) {
  int exponent = 0;
  frexpf(largest, &exponent);
  return 15 - exponent;
}

class SplitOperands {
 public:
  // a is m x k, and b is k x n. It is transposed on the way.
  SplitOperands(const float* a_values, const float* b_values, int m, int n, int k);

  // False if there was no room. cudaGetLastError() then says so.
  explicit operator bool() const { return a.chunks != nullptr; }

  Operand a{};
  Operand b{};
  const float* largest = nullptr;  // On the device: a's largest finite magnitude, and then b's.

 private:
  Workspace<Chunk> memory_;
};
