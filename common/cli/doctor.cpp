#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>

#include "common/base/text.h"
#include "common/checker/compile/toolchain.h"
#include "common/cli/commands.h"
#include "common/cuda/architectures.h"
#include "common/cuda/checkup.h"
#include "common/cuda/device.h"
#include "common/cuda/nvcc.h"
#include "common/draw/table.h"

namespace warpbook {
namespace {

Machine this_machine() {
  Machine machine{GpuProbe::get()};
  if (const Nvcc nvcc; Toolchain::get().builds_for_gpus()) {
    machine.toolkit = nvcc.version();
    machine.toolkit_targets = nvcc.targets();
    for (const std::string& target : split(Toolchain::get().gpu_targets, ';')) {
      // A word such as `native` or `all` counts as 0, and is taken to cover this GPU.
      const auto number = static_cast<int>(std::strtol(target.c_str(), nullptr, 10));
      machine.built_targets.push_back(number > 0 ? number : machine.gpu.capability);
    }
  }
  const fs::path parameters = "/proc/driver/nvidia/params";
  machine.counters_need_root = geteuid() != 0 && access(parameters.c_str(), R_OK) == 0 &&
                               contains(read_file(parameters), "RmProfilingAdminOnly: 1");
  for (const char* variable : cublas_variables) {
    if (std::getenv(variable) != nullptr) machine.cublas_overrides.emplace_back(variable);
  }
  return machine;
}

std::string gpu_text(const GpuProbe& gpu) {
  if (!gpu.found()) return "none";
  const Architecture* const published = published_for(gpu.capability);
  return fmt::format("{}, compute capability {} ({})", gpu.name, capability_text(gpu.capability),
                     published != nullptr ? published->name : "no published figures");
}

Table facts_of(const Machine& machine) {
  const Toolchain& tools = Toolchain::get();
  const bool has_toolkit = machine.toolkit != 0;
  return {
      {"part", "found"},
      {{"compiler", split_lines(run({{tools.compiler, "--version"}}).output).at(0)},
       {"nvcc", fmt::format("{}, at {}", Nvcc(tools.nvcc()).release(), tools.nvcc())},
       {"toolkit",
        has_toolkit ? fmt::format("CUDA {}, for sm_{} to sm_{}", cuda_version_text(machine.toolkit),
                                  machine.toolkit_targets.at(0), machine.toolkit_targets.back())
                    : "none"},
       {"driver", machine.gpu.driver == 0
                      ? "none"
                      : "supports CUDA " + cuda_version_text(machine.gpu.driver)},
       {"GPU", gpu_text(machine.gpu)},
       {"built for",
        has_toolkit ? "the emulator, and GPU target " + tools.gpu_targets : "the emulator"}}};
}

}  // namespace

ExitStatus doctor_command(const Words& arguments) {
  if (!CommandLine("warpbook doctor", "Reports what is installed, and what does not fit.")
           .parse(arguments)) {
    return ExitStatus::success;
  }
  const Machine machine = this_machine();
  fmt::print("{}\n", facts_of(machine).text());
  const std::vector<Misfit> misfits = misfits_of(machine);
  ExitStatus status = ExitStatus::success;
  for (const Misfit& misfit : misfits) {
    fmt::print("{}{}\n", wrap((misfit.stops_gpu_runs ? "Problem: " : "Note: ") + misfit.what),
               wrap(misfit.remedy, 2));
    if (misfit.stops_gpu_runs) status = ExitStatus::wrong;
  }
  if (misfits.empty()) fmt::print("Everything fits.\n");
  return status;
}

}  // namespace warpbook
