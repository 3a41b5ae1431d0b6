// Step 3's kernel for any tile and block, to try sizes with.
#pragma once

#include <vector>

struct TileShape {
  int size;        // The tile's edge, and the block's x.
  int block_rows;  // The block's y.
  int padding;
  void (*transpose)(const float* in, float* out, int rows, int cols);

  [[nodiscard]] int threads() const { return size * block_rows; }
  [[nodiscard]] int shared_bytes() const { return size * (size + padding) * int(sizeof(float)); }
};

std::vector<TileShape> tile_shapes();
