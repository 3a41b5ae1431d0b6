#include "common/checker/judge.h"

#include <fmt/format.h>

#include <array>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/checker/compile/toolchain.h"
#include "common/cuda/advice.h"
#include "common/cuda/checkup.h"
#include "common/cuda/device.h"
#include "common/cuda/gpu_probe.h"
#include "common/cuda/nvcc.h"
#include "common/draw/terminal.h"
#include "common/report/fault_text.h"

namespace warpbook {
namespace {

/// Why a GPU that the driver finds could not run an answer.
const std::optional<Misfit>& gpu_misfit() {
  static const std::optional<Misfit> found = []() -> std::optional<Misfit> {
    const GpuProbe& gpu = GpuProbe::get();
    if (!Toolchain::get().builds_for_gpus() || !gpu.found()) return std::nullopt;
    const Nvcc nvcc(Toolchain::get().nvcc());
    const std::vector<int> offered = nvcc.targets();
    const auto misfit =
        toolkit_misfit({gpu, nvcc.version(), offered, {target_for(gpu.capability, offered)}});
    return misfit && misfit->stops_gpu_runs ? misfit : std::nullopt;
  }();
  return found;
}

}  // namespace

bool should_use_gpu(const std::string& backend) {
  if (backend == "emulator") return false;
  const bool has_toolkit = Toolchain::get().builds_for_gpus();
  if (has_toolkit && GpuProbe::get().found() && !gpu_misfit()) return true;
  if (backend.empty()) return false;
  if (gpu_misfit())
    throw UsageError(
        fmt::format("the GPU cannot be used. {} {}", gpu_misfit()->what, gpu_misfit()->remedy));
  throw UsageError(
      "there is no GPU to use. " +
      (has_toolkit ? advice_for_error(GpuProbe::get().error, {.driver = GpuProbe::get().driver})
                   : "Warpbook was built without a CUDA Toolkit."));
}

CheckResult judge(const Program& emulated, const fs::path& source, const std::string& problem,
                  const CheckOptions& options, int needed_capability) {
  const bool uses_gpu = should_use_gpu(options.backend);
  const auto summary = [](const CheckResult& result, const std::string& where) {
    return fmt::format("Right on {}, on {}.", count_of(result.shapes_passed, "shape"), where);
  };
  const Progress checking("Checking " + display_path(source));
  CheckResult result = emulated.check();
  // A kernel that the emulator has faulted might hang a real GPU.
  if (result.verdict != Verdict::pass) return result;
  result.notes.insert(result.notes.begin(), summary(result, "the emulator, with no faults"));
  if (options.backend.empty() && gpu_misfit()) {
    result.notes.push_back(fmt::format("It was not run on the {}. {} {}", GpuProbe::get().name,
                                       gpu_misfit()->what, gpu_misfit()->remedy));
  }
  if (!uses_gpu) return result;
  if (GpuProbe::get().capability < needed_capability) {
    result.notes.push_back(
        fmt::format("It was not run on the {}, since it needs compute capability {}.",
                    GpuProbe::get().name, capability_text(needed_capability)));
    return result;
  }

  CheckResult on_gpu = Program(source, problem, Backend::gpu, options.limits).check();
  if (on_gpu.verdict != Verdict::pass) {
    on_gpu.notes.push_back(
        fmt::format("This failed on the {}, and passed on the emulator.", GpuProbe::get().name));
    return on_gpu;
  }
  result.notes.push_back(summary(on_gpu, "the " + GpuProbe::get().name));
  return result;
}

std::string headline(const CheckResult& result, const std::string& subject) {
  const std::array words{styled("PASS", Style::good), styled("FAIL", Style::bad),
                         styled("SKIPPED", Style::warning)};
  return fmt::format("{} {}{}\n\n", words.at(static_cast<std::size_t>(result.verdict)), subject,
                     result.shape.empty() ? "" : ", at " + result.shape);
}

std::string details_text(const CheckResult& result) {
  std::string text;
  for (const Fault& fault : result.faults) text += to_text(fault) + "\n";
  if (!result.drawing.empty()) text += result.drawing + "\n";
  for (const std::string& note : result.notes)
    text += contains(note, "\n") ? note + "\n" : wrap(note);
  return text;
}

}  // namespace warpbook
