#include "common/cuda/checkup.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "common/cuda/architectures.h"
#include "common/cuda/device.h"

namespace warpbook {

int target_for(int capability, const std::vector<int>& offered) {
  const auto later = std::ranges::upper_bound(offered, capability);
  return later == offered.begin() ? offered.at(0) : *(later - 1);
}

std::optional<std::string> why_not_loadable(bool is_ptx, int target, int capability,
                                            CudaVersions versions) {
  if (is_ptx && versions.driver < versions.runtime) return "needs a newer driver";
  if (!is_ptx && target / 10 != capability / 10) return "needs a newer toolkit";
  return std::nullopt;
}

std::optional<Misfit> toolkit_misfit(const Machine& machine) {
  const int card = machine.gpu.capability;
  const auto advice = [&](int code) {
    return advice_for_error(code, {machine.gpu.driver, machine.toolkit});
  };
  if (machine.gpu.driver / 1000 < machine.toolkit / 1000) {
    return Misfit{true, "The driver is too old for the toolkit (error 35).",
                  advice(error_code::insufficient_driver)};
  }
  const std::vector<int>& offered = machine.toolkit_targets;
  const Architecture* const published = published_for(card);
  if (!offered.empty() && card < offered.front()) {
    return Misfit{
        true, "The toolkit is too new for this GPU (unsupported gpu architecture).",
        fmt::format("Install CUDA {}.", published != nullptr ? published->last_toolkit : "12")};
  }
  // Machine code runs on later minor versions only. PTX runs on anything later, once the driver has
  // compiled it.
  const std::vector<int>& built = machine.built_targets;
  if (std::none_of(built.begin(), built.end(), [&](int target) { return target <= card; })) {
    return Misfit{true, "Nothing was built for this GPU (error 209).",
                  advice(error_code::no_kernel_image)};
  }
  if (std::any_of(built.begin(), built.end(),
                  [&](int target) { return target <= card && target / 10 == card / 10; })) {
    if (machine.gpu.driver >= machine.toolkit) return {};
    return Misfit{
        false, "The driver is a little older than the toolkit, so it runs machine code but no PTX.",
        "Rows of a table that load PTX will be left out. A newer driver brings them back."};
  }
  if (machine.gpu.driver < machine.toolkit) {
    return Misfit{true, "This GPU would run from PTX that is newer than its driver (error 222).",
                  advice(error_code::unsupported_ptx)};
  }
  if (std::count(offered.begin(), offered.end(), card) > 0) {
    return Misfit{false, "This GPU will run from the PTX of an older target, which may be slower.",
                  "Delete the build folder, and build again on this machine."};
  }
  return Misfit{false,
                "The toolkit is too old to target this GPU (unsupported gpu architecture), so "
                "it will run from PTX.",
                fmt::format("For machine code, install CUDA {}.",
                            published != nullptr ? published->first_toolkit + " or later"
                                                 : "of a later release")};
}

std::vector<Misfit> misfits_of(const Machine& machine) {
  std::vector<Misfit> misfits;
  const GpuProbe& gpu = machine.gpu;
  if (!gpu.found()) {
    const bool is_broken =
        gpu.error != error_code::insufficient_driver && gpu.error != error_code::no_device;
    const std::string remedy = advice_for_error(gpu.error, {gpu.driver, machine.toolkit});
    misfits.push_back(
        {is_broken,
         fmt::format("CUDA finds no GPU (error {}), so the emulator will be used.", gpu.error),
         remedy.empty() ? "See whether nvidia-smi runs." : remedy});
  }
  if (gpu.found() && gpu.capability < least_capability) {
    misfits.push_back(
        {false,
         fmt::format("The chapters need compute capability {}, so the emulator will be used.",
                     capability_text(least_capability)),
         "Everything runs there, but gives no measured times."});
  } else if (machine.toolkit == 0) {
    misfits.push_back(
        {false, "This build has no CUDA Toolkit, so it cannot use a GPU.",
         "Install one, as docs/setup.md says, delete the build folder, and build again."});
  } else if (const std::optional<Misfit> misfit =
                 gpu.found() ? toolkit_misfit(machine) : std::nullopt) {
    misfits.push_back(*misfit);
  }
  if (machine.counters_need_root) {
    misfits.push_back(
        {false,
         "Hardware counters are for administrators only, so Nsight Compute will say "
         "ERR_NVGPUCTRPERM.",
         "Warpbook needs none: `warpbook explain` counts sectors and bank conflicts itself."});
  }
  for (const std::string& variable : machine.cublas_overrides) {
    misfits.push_back({false, variable + " is set, and changes cuBLAS's arithmetic.",
                       "Unset it before you compare speeds or errors."});
  }
  return misfits;
}

}  // namespace warpbook
