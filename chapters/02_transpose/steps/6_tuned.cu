// As fast as a copy, on any shape. What is left to gain lies in how device memory likes to be used:
// many loads in flight, whole sectors written at once, and no idle lanes.
#include <algorithm>

namespace {

constexpr int lanes = 32;
constexpr int sector_floats = 8;

// ---- Matrices that are wide and tall: 64 x 64 tiles ----

constexpr int tile_size = 64;
constexpr int block_rows = 16;

// If `rows` is no multiple of 8, the rows of `out` start in mid-sector, and two blocks would each
// write a part of one sector. So each block reads `Halo` more rows above its tile, and slides every
// run of output back to where a sector starts.
template <int Halo>
__global__ void __launch_bounds__(lanes* block_rows)
    square_tiles(const float* __restrict__ in, float* __restrict__ out, int rows, int cols,
                 int tiles_down) {
  constexpr int height = tile_size + Halo;
  constexpr int passes = (height + block_rows - 1) / block_rows;
  constexpr int halves = tile_size / lanes;
  __shared__ float tile[height][tile_size + 1];

  // Blocks that run together walk down the input, so their writes join up into long runs.
  const int top = int(blockIdx.x % tiles_down) * tile_size - Halo;
  const int left = blockIdx.x / tiles_down * tile_size;
  const int lane = threadIdx.x;

  // All of a thread's loads are on their way before it waits for the first.
  float values[passes][halves];
#pragma unroll
  for (int pass = 0; pass < passes; ++pass) {
#pragma unroll
    for (int half = 0; half < halves; ++half) {
      const int line = pass * block_rows + threadIdx.y;
      const int row = top + line;
      const int col = left + half * lanes + lane;
      const bool inside = line < height && row >= 0 && row < rows && col < cols;
      values[pass][half] = inside ? in[size_t(row) * cols + col] : 0;
    }
  }
#pragma unroll
  for (int pass = 0; pass < passes; ++pass) {
#pragma unroll
    for (int half = 0; half < halves; ++half) {
      const int line = pass * block_rows + threadIdx.y;
      if (line < height) tile[line][half * lanes + lane] = values[pass][half];
    }
  }
  __syncthreads();

#pragma unroll
  for (int pass = 0; pass < tile_size / block_rows; ++pass) {
    const int column = pass * block_rows + threadIdx.y;
    const int col = left + column;
    const size_t run_start = size_t(col) * rows;
    const int slide = Halo == 0 ? 0 : Halo - int(run_start % sector_floats);
#pragma unroll
    for (int half = 0; half < halves; ++half) {
      const int line = slide + half * lanes + lane;
      const int row = top + line;
      if (row >= 0 && row < rows && col < cols) out[run_start + row] = tile[line][column];
    }
  }
}

template <int Halo>
void launch_square_tiles(const float* in, float* out, int rows, int cols) {
  const int tiles_down = int((size_t(rows) + std::max(Halo - 1, 0) - 1) / tile_size + 1);
  const int tiles_across = (cols - 1) / tile_size + 1;
  square_tiles<Halo>
      <<<tiles_down * tiles_across, dim3(lanes, block_rows)>>>(in, out, rows, cols, tiles_down);
}

// ---- Matrices with one short extent: tiles as thin as the matrix ----

constexpr int thin_limit = 48;
constexpr int thin_threads = 256;
constexpr int thin_passes = 16;
constexpr int thin_cells = thin_threads * thin_passes;

// A thin tile has `thin` x 2^log_length cells. In the matrix with short rows they are one unbroken
// stretch, and in the other they are `thin` long runs.
struct ThinTile {
  int thin;
  int log_length;
  int extent;  // The matrix's long one.
  int first;   // Where the tile starts along it.

  struct Cell {
    bool exists;
    size_t in_matrix;
    int in_tile;
  };

  // The tile is kept in the order of the stretch. A run then steps through it by `thin`, which
  // needs padding only if that is even.
  __device__ int padded(int index) const { return thin % 2 == 0 ? index + index / lanes : index; }

  __device__ Cell along_stretch(int index) const {
    const int length = min(1 << log_length, extent - first);
    return {index < length * thin, size_t(first) * thin + index, padded(index)};
  }

  __device__ Cell along_runs(int index) const {
    const int run = index >> log_length;
    const int offset = index & ((1 << log_length) - 1);
    return {run < thin && offset < extent - first, size_t(run) * extent + first + offset,
            padded(offset * thin + run)};
  }
};

template <bool FewRows>
__global__ void __launch_bounds__(thin_threads)
    thin_tiles(const float* __restrict__ in, float* __restrict__ out, int thin, int log_length,
               int extent) {
  __shared__ float tile[thin_cells + thin_cells / lanes];
  const ThinTile place{thin, log_length, extent, int(blockIdx.x << log_length)};
  const auto source = [&](int pass) {
    const int index = pass * thin_threads + threadIdx.x;
    return FewRows ? place.along_runs(index) : place.along_stretch(index);
  };
  const auto target = [&](int pass) {
    const int index = pass * thin_threads + threadIdx.x;
    return FewRows ? place.along_stretch(index) : place.along_runs(index);
  };

  float values[thin_passes];
#pragma unroll
  for (int pass = 0; pass < thin_passes; ++pass) {
    const ThinTile::Cell cell = source(pass);
    values[pass] = cell.exists ? in[cell.in_matrix] : 0;
  }
#pragma unroll
  for (int pass = 0; pass < thin_passes; ++pass) {
    const ThinTile::Cell cell = source(pass);
    if (cell.exists) tile[cell.in_tile] = values[pass];
  }
  __syncthreads();
#pragma unroll
  for (int pass = 0; pass < thin_passes; ++pass) {
    const ThinTile::Cell cell = target(pass);
    if (cell.exists) out[cell.in_matrix] = tile[cell.in_tile];
  }
}

template <bool FewRows>
void launch_thin_tiles(const float* in, float* out, int thin, int extent) {
  int log_length = 0;
  while (thin << (log_length + 1) <= thin_cells) ++log_length;
  const int tiles = ((extent - 1) >> log_length) + 1;
  thin_tiles<FewRows><<<tiles, thin_threads>>>(in, out, thin, log_length, extent);
}

}  // namespace

void transpose_tuned(const float* in, float* out, int rows, int cols) {
  if (rows <= thin_limit && rows <= cols) {
    launch_thin_tiles<true>(in, out, rows, cols);
  } else if (cols <= thin_limit) {
    launch_thin_tiles<false>(in, out, cols, rows);
  } else if (rows % sector_floats != 0) {
    launch_square_tiles<sector_floats>(in, out, rows, cols);
  } else {
    launch_square_tiles<0>(in, out, rows, cols);
  }
}
