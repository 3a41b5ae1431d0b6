// Every step writes 1000 * row + col into each cell of a matrix, using blocks of the given shape.
#pragma once

#include <cuda_runtime.h>

struct Storage {
  int rows;
  int cols;
  bool is_row_major;

  // Where a cell lies in memory. This is a choice of the program's: the hardware knows no rows.
  [[nodiscard]] __device__ size_t index(int row, int col) const {
    return is_row_major ? size_t(row) * cols + col : size_t(col) * rows + row;
  }
};

inline __device__ float label(int row, int col) { return float(1000LL * row + col); }

// How many blocks of `size` it takes to cover `count`.
inline unsigned blocks_for(size_t count, size_t size) { return (count + size - 1) / size; }

void fill_flat(float* out, Storage storage, dim3 block);
void fill_x_on_columns(float* out, Storage storage, dim3 block);
void fill_x_on_rows(float* out, Storage storage, dim3 block);
void fill_in_layers(float* out, Storage storage, dim3 block);
void fill_grid_stride(float* out, Storage storage, dim3 block);

// Wrong on purpose.
void fill_rounded_down(float* out, Storage storage, dim3 block);
