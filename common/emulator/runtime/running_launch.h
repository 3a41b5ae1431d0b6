/// @file
/// What all blocks of one launch have in common.
#pragma once

#include <atomic>
#include <mutex>
#include <numeric>
#include <vector>

#include "common/emulator/checks/finding.h"
#include "common/emulator/memory/global_memory.h"
#include "common/emulator/trace/touches.h"

namespace warpbook::emulator {

inline Extent extent_of(dim3 size) { return {size.x, size.y, size.z}; }
inline std::uint64_t volume(dim3 size) { return std::uint64_t{size.x} * size.y * size.z; }

inline uint3 index_in(dim3 size, std::uint64_t rank) {
  const auto [x, y, z] = warpbook::index_in(extent_of(size), rank);
  return {x, y, z};
}

struct PointerParameter {
  const char* name;
  std::uintptr_t address;
  ElementType element;
};

class RunningLaunch {
 public:
  RunningLaunch(const LaunchConfig& launch_config, const KernelCall& kernel_call,
                GlobalMemory& global_memory)
      : config(launch_config), call(kernel_call), memory(global_memory) {}

  const LaunchConfig config;
  const KernelCall call;
  GlobalMemory& memory;
  std::size_t shared_limit = 0;
  std::uint64_t loop_budget = 0;

  // What the first thread tells of its kernel, before any other runs.
  bool introduced = false;
  const char* kernel = "kernel";
  Place kernel_place = config.place;
  std::vector<PointerParameter> pointers;

  bool uses_atomics = false;  ///< In a traced block.
  bool maps_touches = false;
  std::vector<TouchRecorder> touches;  ///< For the arrays that the kernel is given.
  std::atomic<std::uint64_t> busy_threads = 0;

  /// From now on, any first few turns are spread evenly over the grid. Turn 0 stays block 0.
  void scatter_blocks() {
    const std::uint64_t blocks = volume(config.grid);
    constexpr double golden_ratio = 0.6180339887498949;
    stride_ = static_cast<std::uint64_t>(static_cast<double>(blocks) * golden_ratio);
    while (std::gcd(stride_, blocks) != 1) ++stride_;
  }

  /// The block that runs `turn`-th.
  [[nodiscard]] uint3 block_of(std::uint64_t turn) const {
    return index_in(config.grid, static_cast<__uint128_t>(turn) * stride_ % volume(config.grid));
  }

  void add(Finding finding) {
    const std::lock_guard lock(mutex_);
    findings_.push_back(std::move(finding));
  }

  /// Only once the blocks are done.
  std::vector<Finding>& findings() { return findings_; }

  void stop(cudaError_t error) { error_ = error; }
  [[nodiscard]] cudaError_t error() const { return error_.load(std::memory_order_relaxed); }
  [[nodiscard]] bool stopped() const { return error() != cudaSuccess; }

 private:
  std::uint64_t stride_ = 1;
  std::atomic<cudaError_t> error_ = cudaSuccess;
  std::mutex mutex_;
  std::vector<Finding> findings_;
};

}  // namespace warpbook::emulator
