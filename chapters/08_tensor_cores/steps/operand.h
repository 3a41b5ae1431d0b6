// Tensor cores are fed in chunks of 16 bytes, which must be aligned. So every row must start on
// one.
#pragma once

#include <cuda_runtime.h>

#include <cstdint>

#include "chapters/07_fast_sgemm/steps/tiles.h"
#include "common/kernels/workspace.h"

using Chunk = uint4;
constexpr int chunk_values = 8;

// A matrix of 16-bit values.
struct Operand {
  const Chunk* chunks;
  int rows;
  int row_chunks;

  __device__ const Chunk* at(int row, int chunk) const {
    return &chunks[size_t(row) * row_chunks + chunk];
  }
  __device__ Chunk or_zeros(int row, int chunk) const {
    return row < rows && chunk < row_chunks ? *at(row, chunk) : Chunk{};
  }
};

// Whether every row of both matrices starts on a multiple of so many values.
inline bool has_aligned_rows(const void* a, const void* b, int k, int values = chunk_values) {
  const auto addresses = reinterpret_cast<std::uintptr_t>(a) | reinterpret_cast<std::uintptr_t>(b);
  return k % values == 0 && addresses % (values * sizeof(std::uint16_t)) == 0;
}

// a and b as they are if their rows are aligned, and otherwise copies whose rows are padded with
// zeros.
class AlignedOperands {
 public:
  AlignedOperands(const void* a_values, const void* b_values, int m, int n, int k);

  // False if there was no room for the copies. cudaGetLastError() then says so.
  explicit operator bool() const { return a.chunks != nullptr; }

  Operand a{};
  Operand b{};

 private:
  Workspace<Chunk> copies_;
};
