#include "common/course/toolchain.h"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>

#include "common/base/error.h"
#include "common/base/text.h"

namespace warpbook {

const Toolchain& Toolchain::get() {
  static const Toolchain toolchain = [] {
    const fs::path folder = own_executable().parent_path().parent_path() / "lib";
    const YAML::Node yaml = YAML::Load(read_file(folder / "toolchain.yaml"));
    using List = std::vector<std::string>;
    return Toolchain{yaml["checkout"].as<std::string>(),    folder,
                     yaml["compiler"].as<std::string>(),    yaml["nvcc"].as<std::string>(),
                     yaml["gpu_targets"].as<std::string>(), yaml["emulator_flags"].as<List>(),
                     yaml["emulator_links"].as<List>(),     yaml["gpu_links"].as<List>()};
  }();
  return toolchain;
}

std::vector<std::string> Toolchain::problems() const {
  std::vector<std::string> names;
  for (const fs::path& file : fs::directory_iterator(libraries / "problems"))
    names.push_back(file.stem());
  std::sort(names.begin(), names.end());
  return names;
}

fs::path Toolchain::problem_library(const std::string& name) const {
  one_of(name, "problem", problems());
  return libraries / "problems" / (name + ".a");
}

}  // namespace warpbook
