#include "common/checker/compile/toolchain.h"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>

#include "common/base/error.h"
#include "common/base/process.h"
#include "common/base/text.h"

namespace warpbook {

const Toolchain& Toolchain::get() {
  static const Toolchain toolchain = [] {
    const fs::path folder = own_executable().parent_path().parent_path() / "lib";
    const YAML::Node yaml = YAML::Load(read_file(folder / "toolchain.yaml"));
    using List = std::vector<std::string>;
    const fs::path installed = folder.parent_path() / "share/warpbook";
    const fs::path sources =
        fs::exists(installed) ? installed : fs::path(yaml["checkout"].as<std::string>());
    // Our own files are named from these two folders, so that an installation can be moved.
    const auto list = [&](const char* key) {
      auto words = yaml[key].as<List>();
      for (std::string& word : words) {
        for (const auto& [mark, place] :
             {std::pair<std::string, fs::path>{"LIB/", folder}, {"CHECKOUT/", sources}}) {
          if (word.starts_with(mark)) word = place / word.substr(mark.size());
        }
      }
      return words;
    };
    const auto found_objcopy = yaml["objcopy"].as<std::string>();
    return Toolchain{sources,
                     fs::exists(installed) ? "" : yaml["own"].as<std::string>(""),
                     folder,
                     yaml["compiler"].as<std::string>(),
                     fs::exists(found_objcopy) ? found_objcopy : "objcopy",
                     yaml["nvcc"].as<std::string>(),
                     yaml["gpu_targets"].as<std::string>(),
                     list("optimised_flags"),
                     list("unoptimised_flags"),
                     list("emulator_links"),
                     list("gpu_links")};
  }();
  return toolchain;
}

const std::string& Toolchain::nvcc() const {
  static const std::string path = [&]() -> std::string {
    if (const char* chosen = std::getenv("WARPBOOK_NVCC")) return chosen;
    if (fs::exists(built_nvcc)) return built_nvcc;
    const Finished found = run({.arguments = {"bash", checkout / "common/cmake/nvcc.sh", compiler},
                                .capture_errors = false});
    if (!found.succeeded()) throw UsageError("there is no nvcc to compile with.");
    return trim(found.output);
  }();
  return path;
}

std::vector<std::string> Toolchain::problems() const {
  std::vector<std::string> names;
  for (const fs::path& file : fs::directory_iterator(libraries / "problems")) {
    if (file.extension() == ".a") names.push_back(file.stem());
  }
  std::sort(names.begin(), names.end());
  return names;
}

fs::path Toolchain::problem_library(const std::string& name) const {
  one_of(name, "problem", problems());
  return libraries / "problems" / (name + ".a");
}

}  // namespace warpbook
