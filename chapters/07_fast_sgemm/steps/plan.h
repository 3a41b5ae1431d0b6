// How step 7 shares a product out among the multiprocessors.
#pragma once

#include <span>

struct Plan {
  int tile;         // Which of tile_choices().
  int whole_tiles;  // The first tiles of c get one block each.
  int split_tiles;  // The rest get one for each part of k.
  int part_length;  // The last part may be shorter.
  int parts;
  double clocks;  // How long it should take.
};

struct TileChoice {
  int rows;
  int cols;
  int blocks_per_sm;  // How many such blocks share a multiprocessor.
  double efficiency;  // The share of the FMA peak that they reach when there is plenty to do.
  void (*run)(const Plan& plan, const float* a, const float* b, float* c, int m, int n, int k);
  int warps = 8;
  int depth = 8;
  bool is_skinny = false;
  int shared_bytes = 0;
};

std::span<const TileChoice> tile_choices();

// An H100's, in each multiprocessor. Every tile's blocks fit in it. A T4 has 64 KiB, so fewer do.
constexpr int ample_shared_bytes = 228 << 10;
int blocks_that_fit(const TileChoice& tile, int shared_bytes);

Plan plan_without_split(int tile, int m, int n, int k, int multiprocessors);

// The quickest plan with this tile, and the quickest of all.
Plan plan_with_tile(int tile, int m, int n, int k, int multiprocessors,
                    int shared_bytes = ample_shared_bytes);
Plan best_plan(int m, int n, int k, int multiprocessors, int shared_bytes = ample_shared_bytes);

// Whether b is one column, and the rows are many and long enough to have a block each.
bool suits_row_dots(int m, int n, int k, int multiprocessors);

// Whether a is one row, and b is wide enough to fill the card without a split. A large b with
// aligned rows is better off with tiles, since their second launch no longer matters.
bool suits_column_dots(int m, int n, int k, int multiprocessors);
