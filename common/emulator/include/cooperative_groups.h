/// @file
/// Stands in for the everyday part of cooperative groups: the block, its tiles and grid ranks.
#pragma once
#pragma GCC system_header

#include "cuda_runtime.h"

namespace cooperative_groups {

/// A block, or a tile of at most 32 of its threads.
class thread_group {
 public:
  void sync() const {
    if (tile_size_ == 0) {
      __syncthreads();
    } else {
      __syncwarp(mask());
    }
  }
  [[nodiscard]] unsigned size() const { return tile_size_ == 0 ? block_size() : tile_size_; }
  [[nodiscard]] unsigned num_threads() const { return size(); }
  [[nodiscard]] unsigned thread_rank() const { return rank_in_block() % size(); }

 protected:
  explicit thread_group(unsigned tile_size) : tile_size_(tile_size) {}

  static unsigned block_size() { return blockDim.x * blockDim.y * blockDim.z; }
  static unsigned rank_in_block() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  }
  [[nodiscard]] unsigned first_lane() const { return rank_in_block() % 32 - thread_rank(); }
  [[nodiscard]] unsigned mask() const { return 0xFFFFFFFF >> (32 - tile_size_) << first_lane(); }

 private:
  friend thread_group tiled_partition(const thread_group& parent, unsigned size);

  unsigned tile_size_;  ///< 0 for the whole block.
};

class thread_block : public thread_group {
 public:
  thread_block() : thread_group(0) {}

  static dim3 group_index() { return {blockIdx.x, blockIdx.y, blockIdx.z}; }
  static dim3 thread_index() { return {threadIdx.x, threadIdx.y, threadIdx.z}; }
  static dim3 group_dim() { return {blockDim.x, blockDim.y, blockDim.z}; }
  static dim3 dim_threads() { return group_dim(); }
};

template <unsigned Size, class Parent = void>
class thread_block_tile : public thread_group {
  static_assert(Size <= 32, "the emulator does not support tiles of more than 32 threads");

 public:
  explicit thread_block_tile(const thread_group& parent)
      : thread_group(Size), rank_(parent.thread_rank() / Size), tiles_(parent.size() / Size) {}

  [[nodiscard]] unsigned meta_group_rank() const { return rank_; }
  [[nodiscard]] unsigned meta_group_size() const { return tiles_; }

  template <class T>
  [[nodiscard]] T shfl(T value, int rank) const {
    return __shfl_sync(mask(), value, rank, Size);
  }
  template <class T>
  [[nodiscard]] T shfl_up(T value, int distance) const {
    return __shfl_up_sync(mask(), value, distance, Size);
  }
  template <class T>
  [[nodiscard]] T shfl_down(T value, int distance) const {
    return __shfl_down_sync(mask(), value, distance, Size);
  }
  template <class T>
  [[nodiscard]] T shfl_xor(T value, int flip) const {
    return __shfl_xor_sync(mask(), value, flip, Size);
  }
  [[nodiscard]] int any(int predicate) const { return __any_sync(mask(), predicate); }
  [[nodiscard]] int all(int predicate) const { return __all_sync(mask(), predicate); }
  [[nodiscard]] unsigned ballot(int predicate) const {
    return __ballot_sync(mask(), predicate) >> first_lane();
  }

 private:
  unsigned rank_;
  unsigned tiles_;
};

class grid_group {
 public:
  static unsigned long long num_blocks() { return 1ULL * gridDim.x * gridDim.y * gridDim.z; }
  static unsigned long long block_rank() {
    return (1ULL * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  static unsigned long long size() { return num_blocks() * thread_block().size(); }
  static unsigned long long num_threads() { return size(); }
  static unsigned long long thread_rank() {
    return block_rank() * thread_block().size() + thread_block().thread_rank();
  }
  template <bool Supported = false>
  static void sync() {
    static_assert(Supported, "the emulator does not support grid-wide synchronisation");
  }
};

inline thread_block this_thread_block() { return {}; }
inline grid_group this_grid() { return {}; }

template <unsigned Size>
thread_block_tile<Size> tiled_partition(const thread_group& parent) {
  return thread_block_tile<Size>(parent);
}
inline thread_group tiled_partition(const thread_group& /*parent*/, unsigned size) {
  return thread_group(size);
}

template <class Group>
void sync(const Group& group) {
  group.sync();
}

}  // namespace cooperative_groups
