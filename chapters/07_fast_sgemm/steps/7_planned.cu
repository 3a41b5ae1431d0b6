// Step 6 with a tile that suits the shape. Where the last wave of blocks would leave
// multiprocessors idle, its tiles are split along k, and a second kernel adds the parts up.
#include <array>

#include "pipeline.h"
#include "plan.h"
#include "workspace.h"

namespace {

// The workspace has one tile's room for each split block, in the blocks' order: every tile's first
// part, then every tile's second.
template <class Tiling, bool IsAligned>
__global__ void __launch_bounds__(Tiling::threads, Tiling::residents)
    planned(const float* a, const float* b, float* c, int m, int n, int k, Plan plan,
            float* partial_sums) {
  const int piece = static_cast<int>(blockIdx.x) - plan.whole_tiles;
  const bool is_split = piece >= 0;
  const int index = is_split ? plan.whole_tiles + piece % plan.split_tiles : blockIdx.x;
  const Corner corner = corner_of(index, n, Tiling::rows, Tiling::cols);
  const int first_k = is_split ? piece / plan.split_tiles * plan.part_length : 0;
  const int length = is_split ? min(plan.part_length, k - first_k) : k;

  RegisterTile<Tiling, IsAligned> tile;
  multiply(a, b, m, n, k, Job{corner, first_k, length}, tile);

  float* const out = is_split ? partial_sums + size_t(piece) * Tiling::rows * Tiling::cols
                              : c + size_t(corner.top) * n + corner.left;
  tile.store(out, is_split ? Tiling::cols : n, m - corner.top, n - corner.left);
}

constexpr int adding_threads = 256;

// Always in the same order, so the result has the same bits every time. atomicAdd would not.
template <int Width>
__global__ void add_parts(const float* partial_sums, float* c, int m, int n, Plan plan, int rows,
                          int cols) {
  struct alignas(Width * sizeof(float)) Cells {
    float values[Width];
  };
  const int cell = (blockIdx.x * adding_threads + threadIdx.x) * Width;
  const Corner corner = corner_of(plan.whole_tiles + blockIdx.y, n, rows, cols);
  const int row = corner.top + cell / cols;
  const int col = corner.left + cell % cols;
  if (row >= m || col >= n) return;

  Cells sum{};
#pragma unroll 4
  for (int part = 0; part < plan.parts; ++part) {
    const size_t piece = part * plan.split_tiles + blockIdx.y;
    const Cells more = *reinterpret_cast<const Cells*>(&partial_sums[piece * rows * cols + cell]);
    for (int index = 0; index < Width; ++index) sum.values[index] += more.values[index];
  }
  *reinterpret_cast<Cells*>(&c[size_t(row) * n + col]) = sum;
}

template <class Tiling, bool IsAligned>
void launch(const Plan& plan, const float* a, const float* b, float* c, int m, int n, int k) {
  constexpr int cells = Tiling::rows * Tiling::cols;
  constexpr int width = IsAligned ? 4 : 1;
  const int pieces = plan.split_tiles * plan.parts;
  const Workspace<float> partial_sums(size_t(pieces) * cells);
  if (pieces > 0 && partial_sums.data() == nullptr) return;

  planned<Tiling, IsAligned>
      <<<plan.whole_tiles + pieces, Tiling::threads>>>(a, b, c, m, n, k, plan, partial_sums.data());
  if (pieces == 0) return;
  const dim3 grid(cells / width / adding_threads, plan.split_tiles);
  add_parts<width>
      <<<grid, adding_threads>>>(partial_sums.data(), c, m, n, plan, Tiling::rows, Tiling::cols);
}

template <class Tiling>
constexpr TileChoice choice(double efficiency) {
  return {Tiling::rows, Tiling::cols, Tiling::residents, efficiency,
          [](const Plan& plan, const float* a, const float* b, float* c, int m, int n, int k) {
            const auto run =
                has_aligned_rows(b, c, n) ? launch<Tiling, true> : launch<Tiling, false>;
            run(plan, a, b, c, m, n, k);
          }};
}

}  // namespace

std::span<const TileChoice> tile_choices() {
  // The block's rows and columns, a thread's, the depth and the stages. --tune measures the rest.
  static constexpr std::array choices{
      choice<Tiling<128, 256, 8, 16, 8, 3>>(0.82), choice<Tiling<128, 128, 8, 8, 16, 2>>(0.79),
      choice<Tiling<64, 128, 4, 8, 16, 3>>(0.70),  choice<Tiling<32, 128, 4, 4, 16, 4>>(0.61),
      choice<Tiling<64, 64, 4, 4, 16, 4>>(0.59),   choice<Tiling<128, 32, 4, 4, 16, 4>>(0.52)};
  return choices;
}

void matmul_planned(const float* a, const float* b, float* c, int m, int n, int k) {
  const Plan plan = best_plan(m, n, k, count_multiprocessors());
  tile_choices()[plan.tile].run(plan, a, b, c, m, n, k);
}
