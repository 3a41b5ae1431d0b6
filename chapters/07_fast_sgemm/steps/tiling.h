// How a block of steps 6 and 7 divides its work.
#pragma once

#include "quads.h"
#include "tiles.h"

template <int Rows, int Cols, int ThreadRows, int ThreadCols, int Depth, int Stages>
struct Tiling {
  static constexpr int rows = Rows;
  static constexpr int cols = Cols;
  static constexpr int thread_rows = ThreadRows;
  static constexpr int thread_cols = ThreadCols;
  static constexpr int depth = Depth;    // How much of k one slice holds.
  static constexpr int stages = Stages;  // How many slices shared memory holds.
  static constexpr int threads = rows / thread_rows * (cols / thread_cols);
  // The blocks that share a multiprocessor. More than 64 sums a thread leave no registers for two.
  static constexpr int residents = thread_rows * thread_cols > 64 ? 1 : 2;

  // Laid out as in step 3.
  struct alignas(16) Slice {
    float a[depth][rows + 4];
    float b[depth][cols];
  };
};

// The part of the product that one block works on.
struct Job {
  Corner corner;
  int first_k;
  int length;  // Along k.
};

// Whether b and c can be moved four floats at a time. a never is.
inline bool has_aligned_rows(const float* b, const float* c, int n) {
  return n % 4 == 0 && is_aligned(b) && is_aligned(c);
}
