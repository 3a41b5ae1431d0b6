#include "common/emulator/checks/launch_faults.h"

#include "common/emulator/checks/scene.h"
#include "common/emulator/runtime/limits.h"

namespace warpbook::emulator {
namespace {

Finding refusal(const RunningLaunch& launch, const std::string& reason, std::string advice) {
  return {"launch_limit",
          fmt::format("The launch {}, so the kernel does not run.", reason),
          {launch_mark(launch.config)},
          std::move(advice)};
}

std::optional<Finding> broken_extent(const RunningLaunch& launch, std::string_view name,
                                     const Extent& extent, const Extent& limit) {
  for (std::size_t axis = 0; axis < extent.size(); ++axis) {
    const std::string has = fmt::format("has a {} whose {} is {}", name, "xyz"[axis], extent[axis]);
    if (extent[axis] == 0) {
      return refusal(launch, has,
                     "Every extent must be at least 1. Integer division rounds down, even inside "
                     "ceil(): round up with (count + block - 1) / block.");
    }
    if (extent[axis] > limit[axis]) {
      return refusal(launch, fmt::format("{}, above the limit of {}", has, limit[axis]),
                     "Only a grid's x may be large. Number the tiles along x alone, or cap the "
                     "grid and let each block loop over several tiles.");
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Finding> broken_limit(const RunningLaunch& launch) {
  const LaunchConfig& config = launch.config;
  if (volume(config.block) > max_block_threads) {
    return refusal(launch,
                   fmt::format("asks for {} threads in a block, above the limit of {}",
                               volume(config.block), max_block_threads),
                   "Keep the block at a fixed size, such as 16 x 16, and let the grid grow with "
                   "the problem. The grid comes first between the chevrons.");
  }
  if (auto finding = broken_extent(launch, "block", extent_of(config.block), max_block)) {
    return finding;
  }
  if (auto finding = broken_extent(launch, "grid", extent_of(config.grid), max_grid)) {
    return finding;
  }
  if (config.shared_bytes > launch.shared_limit) {
    return too_much_shared(launch, config.shared_bytes);
  }
  return std::nullopt;
}

Finding too_much_shared(const RunningLaunch& launch, std::size_t bytes) {
  return refusal(
      launch,
      fmt::format("needs {} of shared memory in a block, above the limit of {}",
                  count_of(bytes, "byte"), with_commas(launch.shared_limit)),
      "Use a smaller tile. Dynamic shared memory can pass 48 KiB, but only after "
      "cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes).");
}

Finding beyond_launch_bounds(const RunningLaunch& launch, unsigned max_threads) {
  Finding finding = refusal(launch,
                            fmt::format("asks for {} threads in a block, but {} allows {}",
                                        volume(launch.config.block), launch.kernel, max_threads),
                            "Launch fewer threads, or raise the kernel's __launch_bounds__.");
  finding.marks.emplace_back(launch.kernel_place, "the kernel, with its __launch_bounds__");
  return finding;
}

}  // namespace warpbook::emulator
