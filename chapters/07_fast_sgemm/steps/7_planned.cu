// Step 6d with a tile that suits the shape. Where the last wave of blocks would leave
// multiprocessors idle, its tiles are split along k, and a second kernel adds the parts up.
#include <array>

#include "add_parts.h"
#include "pipeline.h"
#include "plan.h"
#include "skinny.h"
#include "vector_products.h"
#include "workspace.h"

namespace {

// Step 6d's tile, with the same interface as a SkinnyTile.
template <class Tiling, bool IsAligned>
struct RoomyTile : RegisterTile<Tiling, IsAligned> {
  static constexpr int rows = Tiling::rows;
  static constexpr int cols = Tiling::cols;
  static constexpr int threads = Tiling::threads;
  static constexpr int blocks_per_sm = Tiling::blocks_per_sm;

  __device__ void multiply(const float* a, const float* b, int m, int n, int k, Job job) {
    ::multiply(a, b, m, n, k, job, *this);
  }
};

// The workspace has one tile's room for each split block, in the blocks' order: every tile's first
// part, then every tile's second.
template <class Tile>
__global__ void __launch_bounds__(Tile::threads, Tile::blocks_per_sm)
    planned(const float* a, const float* b, float* c, int m, int n, int k, Plan plan,
            float* partial_sums) {
  const int piece = static_cast<int>(blockIdx.x) - plan.whole_tiles;
  const bool is_split = piece >= 0;
  const int index = is_split ? plan.whole_tiles + piece % plan.split_tiles : blockIdx.x;
  const Corner corner = corner_of(index, n, Tile::rows, Tile::cols);
  const int first_k = is_split ? piece / plan.split_tiles * plan.part_length : 0;
  const int length = is_split ? min(plan.part_length, k - first_k) : k;

  Tile tile;
  tile.multiply(a, b, m, n, k, Job{corner, first_k, length});

  float* const out = is_split ? partial_sums + size_t(piece) * Tile::rows * Tile::cols
                              : c + size_t(corner.top) * n + corner.left;
  // The parts are read as float4s, so a row's last one is stored whole.
  const int width = is_split ? tiles_along(n - corner.left, 4) * 4 : n - corner.left;
  tile.store(out, is_split ? Tile::cols : n, m - corner.top, width);
}

__global__ void add_parts(const float4* partial_sums, float* c, int m, int n, Plan plan, int rows,
                          int cols) {
  const int tile_size = rows * cols / 4;
  const int place = (blockIdx.x * blockDim.z + threadIdx.z) * 32 + threadIdx.x;
  const Corner corner = corner_of(plan.whole_tiles + blockIdx.y, n, rows, cols);
  const int row = corner.top + 4 * place / cols;
  const int col = corner.left + 4 * place % cols;
  const bool exists = place < tile_size && row < m && col < n;
  const float4 sum = sum_of_parts(partial_sums + blockIdx.y * tile_size + place,
                                  plan.split_tiles * tile_size, exists ? plan.parts : 0);
  const float sums[] = {sum.x, sum.y, sum.z, sum.w};
  if (exists && threadIdx.y == 0) store_float4(c, m, n, row, col, sums);
}

template <class Tile>
void launch(const Plan& plan, const float* a, const float* b, float* c, int m, int n, int k) {
  constexpr int tile_size = Tile::rows * Tile::cols / 4;
  const int pieces = plan.split_tiles * plan.parts;
  const Workspace<float4> partial_sums(size_t(pieces) * tile_size);
  if (pieces > 0 && partial_sums.data() == nullptr) return;

  planned<Tile><<<plan.whole_tiles + pieces, Tile::threads>>>(
      a, b, c, m, n, k, plan, reinterpret_cast<float*>(partial_sums.data()));
  if (pieces == 0) return;
  const dim3 block = adding_block(plan.parts);
  const dim3 grid(tiles_along(tile_size, block.x * block.z), plan.split_tiles);
  add_parts<<<grid, block>>>(partial_sums.data(), c, m, n, plan, Tile::rows, Tile::cols);
}

template <class Tiling>
constexpr TileChoice roomy(double efficiency) {
  return {Tiling::rows,
          Tiling::cols,
          Tiling::blocks_per_sm,
          efficiency,
          [](const Plan& plan, const float* a, const float* b, float* c, int m, int n, int k) {
            const auto run = has_aligned_rows(b, c, n) ? launch<RoomyTile<Tiling, true>>
                                                       : launch<RoomyTile<Tiling, false>>;
            run(plan, a, b, c, m, n, k);
          },
          Tiling::threads / 32,
          Tiling::depth,
          false,
          Tiling::stages * sizeof(typename Tiling::KTile)};
}

template <class Tile>
constexpr TileChoice skinny(double efficiency) {
  return {Tile::rows,  Tile::cols,   Tile::blocks_per_sm,
          efficiency,  launch<Tile>, Tile::threads / 32,
          Tile::depth, true,         Tile::shared_bytes()};
}

}  // namespace

std::span<const TileChoice> tile_choices() {
  // The block's rows and columns come first, and then a thread's. --tune measures the efficiencies.
  static constexpr std::array choices{roomy<Tiling<128, 256, 8, 16, 8, 3>>(0.805),
                                      roomy<Tiling<64, 128, 8, 8, 16, 3>>(0.793),
                                      roomy<Tiling<256, 96, 8, 12, 8, 3>>(0.749),
                                      roomy<Tiling<96, 128, 12, 4, 16, 3>>(0.742),
                                      roomy<Tiling<48, 128, 12, 4, 16, 3>>(0.740),
                                      roomy<Tiling<64, 96, 4, 12, 16, 3>>(0.731),
                                      roomy<Tiling<256, 64, 8, 8, 16, 2>>(0.714),
                                      roomy<Tiling<32, 128, 8, 4, 16, 3>>(0.706),
                                      roomy<Tiling<64, 64, 8, 4, 16, 3>>(0.688),
                                      skinny<SkinnyTile<128, 48, 4, 12, 4, 16, 3, 4>>(0.541),
                                      skinny<SkinnyTile<128, 32, 4, 8, 4, 32, 2, 4>>(0.521),
                                      skinny<SkinnyTile<128, 16, 2, 8, 2, 32, 2, 4>>(0.396),
                                      skinny<SkinnyTile<64, 4, 1, 4, 1, 32, 4, 4>>(0.104),
                                      skinny<SkinnyTile<16, 256, 8, 4, 32, 8, 4, 4>>(0.432),
                                      skinny<SkinnyTile<8, 256, 4, 4, 32, 8, 4, 4>>(0.270)};
  return choices;
}

void matmul_planned(const float* a, const float* b, float* c, int m, int n, int k) {
  const int multiprocessors = count_multiprocessors();
  if (suits_row_dots(m, n, k, multiprocessors)) return row_dots<<<m, dot_threads>>>(a, b, c, k);
  if (suits_column_dots(m, n, k, multiprocessors)) {
    const auto run =
        has_aligned_rows(b, c, n) ? launch_column_dots<float4> : launch_column_dots<float>;
    return run(a, b, c, n, k, multiprocessors);
  }
  const Plan plan = best_plan(m, n, k, multiprocessors,
                              device_attribute(cudaDevAttrMaxSharedMemoryPerMultiprocessor));
  tile_choices()[plan.tile].run(plan, a, b, c, m, n, k);
}
