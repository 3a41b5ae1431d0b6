#include "common/emulator/estimate/registers.h"

#include <fmt/format.h>

#include "common/base/process.h"
#include "common/cuda/nvcc.h"

namespace warpbook::emulator {

Registers count_registers(const std::string& ptxas, const std::string& ptx,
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
    const Finished finished =
        run_compiler({ptxas, "--verbose", fmt::format("--gpu-name=sm_{}", target), "--entry",
                      kernel, folder / "kernel.ptx", "--output-file", folder / "kernel.cubin"});
    const std::map<std::string, Resources> kernels = parse_resources(finished.output);
    if (finished.succeeded() && kernels.contains(kernel))
      return {kernels.at(kernel).registers, target};
  }
  return {};
}

}  // namespace warpbook::emulator
