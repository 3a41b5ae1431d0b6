// The first yardstick: the loop that anyone would write for one CPU core.
#include <cstddef>

void transpose_on_cpu(const float* in, float* out, int rows, int cols) {
  for (int row = 0; row < rows; ++row) {
    for (int col = 0; col < cols; ++col) {
      out[std::size_t(col) * rows + row] = in[std::size_t(row) * cols + col];
    }
  }
}
