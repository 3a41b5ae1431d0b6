#include "chapters/06_compile_targets/variants.h"

#include <fmt/format.h>

#include <array>
#include <map>
#include <memory>
#include <sstream>

#include "chapters/06_compile_targets/module.h"
#include "chapters/06_compile_targets/steps/subject.h"
#include "common/base/text.h"
#include "common/cuda/checkup.h"

extern const char* const subject_cu;

using namespace warpbook;

const Compiled& Variant::compiled() const {
  static std::map<std::string, Compiled> done;
  const std::string key =
      fmt::format("{} {} {}", target, join(flags, " "), static_cast<int>(output));
  if (!done.contains(key)) {
    const TemporaryFolder folder;
    write_file(folder / "subject.cu", subject_cu);
    done[key] = Nvcc().compile(folder / "subject.cu", target, flags, output);
  }
  return done[key];
}

Resources Variant::resources(Lab& lab, const std::string& kernel) const {
  std::istringstream figures(
      lab.observe(fmt::format("resources/{}/sm_{}/{}", kernel, target, name), [&] {
        const Resources used = compiled().kernels.at(kernel);
        return fmt::format("{} {} {} {}", used.registers, used.stack_bytes, used.spill_bytes,
                           used.shared_bytes);
      }));
  Resources used;
  figures >> used.registers >> used.stack_bytes >> used.spill_bytes >> used.shared_bytes;
  return used;
}

std::optional<std::string> Variant::obstacle(const Lab& lab) const {
  const DeviceFacts* const gpu = lab.gpu();
  if (gpu == nullptr) return std::nullopt;
  return why_not_loadable(output == Nvcc::Output::ptx, target, gpu->capability, gpu->versions);
}

Step Variant::step(const char* kernel) const {
  // Loaded by the first call, which is the untimed one that verifies it.
  const auto module = std::make_shared<std::optional<Module>>();
  const auto run = [variant = *this, module, kernel](const Arguments& given) {
    if (!*module) module->emplace(variant.compiled().image);
    void* in = given.pointers[0];
    void* out = given.pointers[1];
    int count = given.shape[0];
    std::array<void*, 3> arguments{&in, &out, &count};
    (*module)->kernel(kernel).launch((count - 1) / subject_threads + 1, subject_threads,
                                     arguments.data());
  };
  return {name, Call(run)};
}

std::string toolkit_release(Lab& lab) {
  std::string release = lab.observe("nvcc", [] { return Nvcc().exists() ? Nvcc().release() : ""; });
  if (release.empty()) {
    lab.page().paragraph(
        "This one needs nvcc, though no GPU: see docs/setup.md. The lesson has recorded results.");
  }
  return release;
}

std::vector<int> offered_targets(Lab& lab) {
  std::istringstream numbers(lab.observe("targets", [] {
    std::string text;
    for (const int target : Nvcc().targets()) text += fmt::format("{} ", target);
    return text;
  }));
  std::vector<int> targets;
  for (int target = 0; numbers >> target;) targets.push_back(target);
  return targets;
}

int own_target(Lab& lab) {
  return target_for(lab.gpu() != nullptr ? lab.gpu()->capability : 0, offered_targets(lab));
}
