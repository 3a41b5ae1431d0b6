// Blocks take the tiles of c row by row. They lie along the grid's x, since y stops at 65,535.
#pragma once

__host__ __device__ inline int tiles_along(int extent, int tile) { return (extent - 1) / tile + 1; }

struct Corner {
  int top;
  int left;
};

__device__ inline Corner corner_of(int tile, int n, int tile_rows, int tile_cols) {
  const int across = tiles_along(n, tile_cols);
  return {tile / across * tile_rows, tile % across * tile_cols};
}
