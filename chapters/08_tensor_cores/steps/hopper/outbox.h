// A warp leaves its results in shared memory, for the copy engine to store while it goes on.
#pragma once

#include "warpgroup_tile.h"

struct Output {
  CUtensorMap map;  // Only if is_aligned.
  __nv_bfloat16* values;
  bool is_aligned;
};

constexpr int outbox_rows = 16;

inline Output describe_output(__nv_bfloat16* c, int m, int n) {
  if (n % chunk_values != 0 || reinterpret_cast<std::uintptr_t>(c) % sizeof(Chunk) != 0)
    return {{}, c, false};
  return {tensor_map({reinterpret_cast<Chunk*>(c), m, n / chunk_values}, outbox_rows), c, true};
}

class alignas(1024) Outbox {
 public:
  // `corner` is that of the warp's own rows.
  __device__ void send(const WarpgroupTile& tile, const Output& output, int m, int n,
                       Corner corner) {
    const bool is_leader = threadIdx.x % 32 == 0;
#pragma unroll
    for (int part = 0; part < tile_cols / box_cols; ++part) {
      Box& box = boxes_[part % box_count];
      if (is_leader) ptx::wait_for_stores<box_count - 1>();
      __syncwarp();
      pack(box, tile, part);
      ptx::show_writes_to_engine();
      __syncwarp();

      const int left = corner.left + part * box_cols;
      if (!output.is_aligned) {
        store_by_hand(box, output.values, m, n, {corner.top, left});
      } else if (is_leader) {
        ptx::store_box(box, output.map, corner.top, left);
        ptx::commit_stores();
      }
    }
  }

 private:
  using Box = Chunk[outbox_rows][box_cols / chunk_values];
  static constexpr int box_count = 2;  // There is no room for more beside the ring.

  __device__ static void pack(Box& box, const WarpgroupTile& tile, int part) {
    const int lane = threadIdx.x % 32;
#pragma unroll
    for (int chunk = 0; chunk < box_cols / chunk_values; chunk += 2) {
      unsigned pairs[4];
#pragma unroll
      for (int matrix = 0; matrix < 4; ++matrix) {
        const float* const sums = &tile.sums[8 * part + chunk + matrix / 2][matrix % 2 * 2];
        const __nv_bfloat162_raw pair = __floats2bfloat162_rn(sums[0], sums[1]);
        pairs[matrix] = unsigned{pair.y} << 16 | pair.x;
      }
      ptx::store_matrices(&box[lane % 16][(chunk + lane / 16) ^ lane % 8], pairs);
    }
  }

  // The engine cannot store unaligned rows. From here, lanes can at least take neighbouring cells.
  __device__ static void store_by_hand(const Box& box, __nv_bfloat16* c, int m, int n,
                                       Corner corner) {
#pragma unroll
    for (int row = 0; row < outbox_rows; ++row) {
#pragma unroll
      for (int first = 0; first < box_cols; first += 32) {
        const int col = first + threadIdx.x % 32;
        const Chunk& chunk = box[row][col / chunk_values ^ row % 8];
        const auto value = reinterpret_cast<const __nv_bfloat16*>(&chunk)[col % chunk_values];
        if (corner.top + row < m && corner.left + col < n)
          c[size_t(corner.top + row) * n + corner.left + col] = value;
      }
    }
  }

  Box boxes_[box_count];
};
