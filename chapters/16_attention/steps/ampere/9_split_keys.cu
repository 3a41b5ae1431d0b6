// For a few queries and many keys. The heads of a group share one pass over their keys, the keys
// are split among enough warps to keep memory busy, and a second kernel merges the parts.
#include <algorithm>

#include "chapters/15_softmax/steps/reduce.h"
#include "warp_rows.h"

namespace {

constexpr int tile_rows = 16;
constexpr int tile_bytes = 8192;
constexpr int stage_count = 3;
constexpr int warps_per_sm = 8;

// A group's queries lie one after another in q, so they are just more rows.
struct Split {
  int rows;  // Of one group.
  int parts;
  int part_length;
  float* sums;  // groups x parts x rows x width: each part's own attention.
  float* logs;  // groups x parts x rows: log2 of what that was divided by.
};

// A block is one warp. The grid is (groups x tiles of rows, parts).
template <int Width>
__global__ void __launch_bounds__(warp_size) attend_to_part(Attention problem, Split split) {
  constexpr int tile_keys = tile_bytes / (2 * Width * sizeof(Bf16));
  __shared__ KeyTile<tile_keys, Width> stages[stage_count];
  const int tiles = tiles_along(split.rows, tile_rows);
  const int group = blockIdx.x / tiles;
  const int head = group * problem.group;
  const int top = blockIdx.x % tiles * tile_rows;
  const int row = top + threadIdx.x / 4;
  const int begin = blockIdx.y * split.part_length;
  const int end = begin + min(split.part_length, problem.keys - begin);
  const int seen[] = {problem.keys_seen_by(row % problem.queries),
                      problem.keys_seen_by((row + 8) % problem.queries)};

  const auto start = [&](int tile) {
    start_copying<warp_size>(stages[tile % stage_count], problem, head, begin + tile * tile_keys,
                             end);
  };
  for (int tile = 0; tile < stage_count - 1; ++tile) start(tile);
  WarpRows<tile_keys, Width> warp(problem.q + problem.query_place(head, top), split.rows - top);
  OnlineSoftmax softmax(problem);
  for (int tile = 0, first = begin; first < end; ++tile, first += tile_keys) {
    __pipeline_wait_prior(stage_count - 2);
    __syncwarp();  // This stage is full, and every lane has finished with the one before.
    start(tile + stage_count - 1);

    warp.score(stages[tile % stage_count].k);
    mask(warp.scores, {seen[0] - first, seen[1] - first});
    softmax.absorb(warp.scores);
    scale_rows(warp.sums, softmax.correction);
    warp.add_values(stages[tile % stage_count].v);
  }
  softmax.finish(warp.sums);

  const size_t slot = (size_t(group) * split.parts + blockIdx.y) * split.rows;
  warp.store(split.sums + slot * Width, split.rows, top);
  for (int half = 0; half < 2; ++half) {
    if (threadIdx.x % 4 == 0 && row + 8 * half < split.rows)
      split.logs[slot + row + 8 * half] =
          softmax.largest[half] * softmax.scale + log2f(softmax.total[half]);
  }
}

constexpr int most_ways = 32;

// A block takes 32 columns of one row of `out`. Its warps are ways that take turns along the parts.
__global__ void merge_parts(Attention problem, Split split) {
  __shared__ float2 of_ways[most_ways][warp_size];
  const int col = blockIdx.y * warp_size + threadIdx.x;
  const size_t first =
      size_t(blockIdx.x / split.rows) * split.parts * split.rows + blockIdx.x % split.rows;
  float largest = Max::nothing;
#pragma unroll 16
  for (int part = threadIdx.x; part < split.parts; part += warp_size)
    largest = fmaxf(largest, split.logs[first + size_t(part) * split.rows]);
  largest = reduce_lanes(largest, Max());

  float sum = 0;
  float total = 0;
#pragma unroll 8
  for (int part = threadIdx.y; part < split.parts; part += blockDim.y) {
    const size_t slot = first + size_t(part) * split.rows;
    const float weight = quick_exp2(split.logs[slot] - largest);
    sum += weight * split.sums[slot * problem.width + col];
    total += weight;
  }
  of_ways[threadIdx.y][threadIdx.x] = {sum, total};
  __syncthreads();  // Way 0 is about to read the others' sums.
  if (threadIdx.y != 0) return;
  for (unsigned way = 1; way < blockDim.y; ++way) {
    sum += of_ways[way][threadIdx.x].x;
    total += of_ways[way][threadIdx.x].y;
  }
  problem.out[size_t(blockIdx.x) * problem.width + col] = total == 0 ? 0 : sum / total;
}

}  // namespace

void attention_split_keys(const Attention& problem) {
  constexpr int part_unit = 32;  // Whole tiles, at either width.
  const int rows = problem.group * problem.queries;
  const int tiles = problem.heads / problem.group * tiles_along(rows, tile_rows);
  const int wanted = std::max(warps_per_sm * count_multiprocessors() / tiles, 1);
  const int part_length = tiles_along(problem.keys, wanted * part_unit) * part_unit;
  const int parts = tiles_along(problem.keys, part_length);

  const size_t slots = size_t(problem.heads) * problem.queries * parts;
  const Workspace<float> workspace(slots * (problem.width + 1), problem.stream);
  if (workspace.data() == nullptr) return;
  const Split split{rows, parts, part_length, workspace.data(),
                    workspace.data() + slots * problem.width};
  with_width(problem, [&](auto width) {
    attend_to_part<width><<<dim3(tiles, parts), warp_size, 0, problem.stream>>>(problem, split);
  });
  const dim3 grid(problem.heads * problem.queries, problem.width / warp_size);
  const dim3 block(warp_size, std::min(tiles_along(parts, 8), most_ways));
  merge_parts<<<grid, block, 0, problem.stream>>>(problem, split);
}
