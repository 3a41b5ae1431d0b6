#include "common/emulator/checks/launch_limits.h"

#include "common/emulator/checks/check.h"

namespace warpbook::emulator {
namespace {

Finding refusal(const KernelLaunch& launch, const std::string& reason, std::string advice) {
  return {"launch_limit",
          fmt::format("The launch {}, so the kernel does not run.", reason),
          {launch_mark(launch)},
          std::move(advice)};
}

std::optional<Finding> broken_extent(const KernelLaunch& launch, std::string_view name,
                                     const Extent& extent, const Extent& limit) {
  for (std::size_t axis = 0; axis < extent.size(); ++axis) {
    const auto has = [&] {
      return fmt::format("has a {} whose {} is {}", name, "xyz"[axis], extent[axis]);
    };
    if (extent[axis] == 0) {
      return refusal(launch, has(),
                     "Every extent must be at least 1. Integer division rounds down, even inside "
                     "ceil(): round up with (count + block - 1) / block.");
    }
    if (extent[axis] > limit[axis]) {
      return refusal(launch, fmt::format("{}, above the limit of {}", has(), limit[axis]),
                     "Only a grid's x may be large. Number the tiles along x alone, or cap the "
                     "grid and let each block loop over several tiles.");
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Finding> broken_limit(const KernelLaunch& launch, const KernelLimits& limits) {
  const std::uint64_t threads = volume(launch.block);
  if (threads > max_block_threads) {
    return refusal(launch,
                   fmt::format("asks for {} threads in a block, above the limit of {}", threads,
                               max_block_threads),
                   "Keep the block at a fixed size, such as 16 x 16, and let the grid grow with "
                   "the problem. The grid comes first between the chevrons.");
  }
  if (auto finding = broken_extent(launch, "block", launch.block, max_block)) return finding;
  if (auto finding = broken_extent(launch, "grid", launch.grid, max_grid)) return finding;
  const std::uint64_t shared_bytes =
      std::max(launch.shared_bytes, launch.shared_bytes + limits.static_shared_bytes);
  const std::uint64_t shared_limit = limits.static_shared_bytes > default_shared_limit
                                         ? default_shared_limit
                                         : limits.shared_limit();
  if (shared_bytes > shared_limit) {
    return refusal(
        launch,
        fmt::format("needs {} of shared memory in a block, above the limit of {}",
                    count_of(shared_bytes, "byte"), with_commas(shared_limit)),
        "Use a smaller tile. Dynamic shared memory can pass 48 KiB, but only after "
        "cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes).");
  }
  if (limits.max_threads == 0 || threads <= limits.max_threads) return std::nullopt;
  Finding finding = refusal(launch,
                            fmt::format("asks for {} threads in a block, but {} allows {}", threads,
                                        launch.kernel, limits.max_threads),
                            "Launch fewer threads, or raise the kernel's __launch_bounds__.");
  finding.marks.push_back({limits.defined_at, {}, "the kernel, with its __launch_bounds__"});
  return finding;
}

std::optional<Finding> broken_cluster(const KernelLaunch& launch, const KernelLimits& limits) {
  const std::string has = "has clusters of " + to_text(launch.cluster) + " blocks";
  if (limits.cluster != Extent{} && limits.cluster != launch.cluster) {
    return refusal(launch,
                   has + ", but its kernel's __cluster_dims__ are " + to_text(limits.cluster),
                   "Give the size in one place only.");
  }
  const unsigned most = limits.allows_large_clusters ? max_cluster_blocks : portable_cluster_blocks;
  if (volume(launch.cluster) > most || std::ranges::max(launch.cluster) > most) {
    return refusal(launch, fmt::format("{}, above the limit of {}", has, most),
                   "An H100 allows 16, but only after cudaFuncSetAttribute(kernel, "
                   "cudaFuncAttributeNonPortableClusterSizeAllowed, 1).");
  }
  for (std::size_t axis = 0; axis < launch.cluster.size(); ++axis) {
    if (launch.cluster[axis] == 0 || launch.grid[axis] % launch.cluster[axis] != 0) {
      return refusal(launch, has + ", which do not divide its grid",
                     "The grid counts blocks. Round each of its extents up to whole clusters.");
    }
  }
  return std::nullopt;
}

std::optional<Finding> too_many_blocks(const KernelLaunch& launch) {
  if (volume(launch.grid) <= launch.resident_blocks) return std::nullopt;
  return refusal(launch,
                 fmt::format("is cooperative and has {}, but only {} can be resident together",
                             count_of(volume(launch.grid), "block"), launch.resident_blocks),
                 "Size the grid from cudaOccupancyMaxActiveBlocksPerMultiprocessor and the number "
                 "of multiprocessors.");
}

}  // namespace warpbook::emulator
