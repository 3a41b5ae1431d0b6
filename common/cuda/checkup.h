/// @file
/// What can fail to fit between a toolkit, a driver, a GPU and a build.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/cuda/advice.h"
#include "common/cuda/gpu_probe.h"

namespace warpbook {

/// Older cards have no tensor cores, and their warps' lanes cannot wait for each other.
inline constexpr int least_capability = 70;

struct Machine {
  GpuProbe gpu{};
  int toolkit = 0;  ///< As CUDA numbers it, or 0 if the build has none.
  std::vector<int> toolkit_targets{};
  std::vector<int> built_targets{};
  bool counters_need_root = false;
  std::vector<std::string> cublas_overrides{};  ///< The variables that are set.
};

struct Misfit {
  bool stops_gpu_runs;  ///< A GPU is there, and Warpbook's programs will fail on it.
  std::string what;
  std::string remedy;
};

std::vector<Misfit> misfits_of(const Machine& machine);

/// The first thing that keeps a GPU that works from running this build, or from running all of it.
std::optional<Misfit> toolkit_misfit(const Machine& machine);

/// The newest of a toolkit's targets that the card can run, if only from its PTX.
int target_for(int capability, const std::vector<int>& offered);

/// "needs a newer driver", if this card cannot load such a module alone.
std::optional<std::string> why_not_loadable(bool is_ptx, int target, int capability,
                                            CudaVersions versions);

}  // namespace warpbook
