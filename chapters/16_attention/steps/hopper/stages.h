// What a block of the Hopper steps keeps in shared memory, and the producer that fills it.
#pragma once

#include "../attention.h"
#include "chapters/08_tensor_cores/steps/hopper/epilogue.h"
#include "chapters/08_tensor_cores/steps/hopper/pipeline.h"
#include "ptx.h"

constexpr int warpgroup_threads = 128;
constexpr int tile_keys = 128;

// A head's rows of one array, as TMA leaves them: a swizzled box for each 64 columns.
template <int Rows, int Width>
struct alignas(1024) Boxes {
  Chunk chunks[Width / box_cols][Rows][box_cols / chunk_values];
};

// Each head is a layer of its map, so a box that runs past a head's last row gets zeros, and not
// the next head's rows.
struct MappedAttention {
  CUtensorMap q, k, v, out;
  Attention problem;
};

// A block's queries. It takes their tiles of keys from the last to the first.
struct QueryTile {
  int head;
  int top;
  int last_keys;  // The first key of that last tile.
};

// A narrow head leaves registers for a third warpgroup of consumers.
template <int Width>
constexpr int most_warpgroups = Width == 64 ? 3 : 2;

template <int Width, int Warpgroups = most_warpgroups<Width>>
struct Stages {
  static constexpr int warpgroups = Warpgroups;
  static constexpr int tile_queries = 64 * warpgroups;
  static constexpr int threads = (warpgroups + 1) * warpgroup_threads;
  static constexpr int key_stages = Width == 64 ? 3 : 2;  // Narrow tiles leave room for a third.
  template <int Rows, int Count>
  using PipelineOf = Pipeline<tile_queries, Width, Count, Boxes<Rows, Width>>;

  // Keys and values are used at different times, so each have stages of their own.
  PipelineOf<tile_queries, 2> queries;  // The second is for step 8.
  PipelineOf<tile_keys, key_stages> keys;
  PipelineOf<tile_keys, key_stages> values;
  Box staging[4 * warpgroups][Width / box_cols];

  __host__ __device__ static int tiles_of(const Attention& problem) {
    return tiles_along(problem.queries, tile_queries);
  }

  // Queries that see no key still get one tile of them, which is all masked.
  __device__ static QueryTile tile_at(const Attention& problem, int head, int index) {
    const int top = index * tile_queries;
    return {head, top,
            max(problem.keys_seen_by(top + tile_queries - 1) - 1, 0) / tile_keys * tile_keys};
  }

  // For a grid with a block for each tile. Within a head, the longest start first.
  __device__ static QueryTile own_tile(const Attention& problem) {
    const int tiles = tiles_of(problem);
    return tile_at(problem, blockIdx.x / tiles, tiles - 1 - blockIdx.x % tiles);
  }

  // Every thread calls this first. One of the last warpgroup then produces, and the rest of it end.
  // It needs few registers, and leaves its others to the consumers.
  template <class Produce, class Consume>
  __device__ void share_out(Produce produce, Consume consume) {
    queries.set_up();
    keys.set_up();
    values.set_up();
    if (warp_index() >= 4 * warpgroups) {
      ptx::give_up_registers<warpgroups == 2 ? 40 : 32>();
      if (threadIdx.x % warpgroup_threads == 0) produce();
    } else {
      ptx::take_registers<warpgroups == 2 ? 232 : 160>();
      consume();
      ptx::wait_for_stores<0>();  // Shared memory ends with the block.
    }
  }

  // For the producer. `turn` counts its tiles of keys, and `query_turn` those of queries.
  __device__ void load(const MappedAttention& in, QueryTile tile, unsigned& turn,
                       unsigned query_turn) {
    const auto fill = [](const auto& stage, const CUtensorMap& map, int layer, int row) {
#pragma unroll
      for (int box = 0; box < Width / box_cols; ++box)
        ptx::load_box(stage.k_tile.chunks[box], map, layer, row, box * box_cols, stage.full);
    };
    const int layer = tile.head / in.problem.group;
    fill(keys.claim(turn), in.k, layer, tile.last_keys);
    fill(queries.claim(query_turn), in.q, tile.head, tile.top);
    for (int first = tile.last_keys; first >= 0; first -= tile_keys, ++turn) {
      if (first > 0) fill(keys.claim(turn + 1), in.k, layer, first - tile_keys);
      fill(values.claim(turn), in.v, layer, first);
    }
  }
};

template <int Width, int Warpgroups = most_warpgroups<Width>>
void launch(void (*kernel)(MappedAttention), int blocks, const Attention& problem) {
  using Block = Stages<Width, Warpgroups>;
  const auto map_of = [](const Bf16* values, int layers, int rows, int box_rows) {
    return tensor_map({reinterpret_cast<const Chunk*>(values), rows, Width / chunk_values},
                      box_rows, layers);
  };
  const int key_heads = problem.heads / problem.group;
  const MappedAttention mapped{
      map_of(problem.q, problem.heads, problem.queries, Block::tile_queries),
      map_of(problem.k, key_heads, problem.keys, tile_keys),
      map_of(problem.v, key_heads, problem.keys, tile_keys),
      map_of(problem.out, problem.heads, problem.queries, warp_rows), problem};
  kernel<<<blocks, Block::threads, ask_for_shared_memory<Block>(kernel), problem.stream>>>(mapped);
}
