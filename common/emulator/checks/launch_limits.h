/// @file
/// Launches that a GPU would refuse.
#pragma once

#include "common/emulator/machine/grid.h"

namespace warpbook::emulator {

/// What one kernel allows.
struct KernelLimits {
  std::uint64_t max_threads;  ///< From `__launch_bounds__`, or 0.
  std::uint64_t static_shared_bytes;
  std::optional<std::uint64_t> max_dynamic_bytes;  ///< If the program has chosen.
  std::optional<Location> defined_at;
  Extent cluster{};  ///< From `__cluster_dims__`, or zeros.
  bool allows_large_clusters = false;

  /// The most shared memory that a block may have, static and dynamic together.
  [[nodiscard]] std::uint64_t shared_limit() const {
    return max_dynamic_bytes ? static_shared_bytes + *max_dynamic_bytes : default_shared_limit;
  }
};

std::optional<Finding> broken_limit(const KernelLaunch& launch, const KernelLimits& limits);

std::optional<Finding> broken_cluster(const KernelLaunch& launch, const KernelLimits& limits);

/// For a cooperative launch, all of whose blocks must be resident at once.
std::optional<Finding> too_many_blocks(const KernelLaunch& launch);

}  // namespace warpbook::emulator
