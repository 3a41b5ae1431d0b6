#include "common/emulator/estimate/registers.h"

#include <fmt/format.h>

#include "common/base/process.h"
#include "common/cuda/nvcc.h"

namespace warpbook::emulator {

std::map<std::string, Registers> count_registers(const std::string& ptxas, const std::string& ptx,
                                                 const std::string& kernel, int capability) {
  constexpr int own_target = 80;
  const std::string directive = fmt::format(".target sm_{}", own_target);
  const std::size_t place = ptx.find(directive);
  if (!fs::exists(ptxas) || place == std::string::npos) return {};
  const TemporaryFolder folder;
  for (const int target : {capability, own_target}) {
    // ptxas compiles for any later target than the text's, but for no earlier one.
    const std::string stated = fmt::format(".target sm_{}", std::min(target, own_target));
    write_file(folder / "kernel.ptx", std::string(ptx).replace(place, directive.size(), stated));
    std::vector<std::string> command{ptxas,
                                     "--verbose",
                                     fmt::format("--gpu-name=sm_{}", target),
                                     folder / "kernel.ptx",
                                     "--output-file",
                                     folder / "kernel.cubin"};
    if (!kernel.empty()) command.push_back("--entry=" + kernel);
    const Finished finished = run_compiler(command);
    if (!finished.succeeded()) continue;
    std::map<std::string, Registers> kernels;
    for (const auto& [name, resources] : parse_resources(finished.output))
      kernels[name] = {resources.registers, target};
    return kernels;
  }
  return {};
}

}  // namespace warpbook::emulator
