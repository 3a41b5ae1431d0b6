#include "common/checker/compile/compiler.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <future>
#include <set>

#include "common/base/error.h"
#include "common/base/process.h"
#include "common/base/text.h"
#include "common/checker/compile/compile_errors.h"
#include "common/checker/compile/cures.h"
#include "common/checker/compile/device_link.h"
#include "common/checker/compile/object_file.h"
#include "common/checker/compile/toolchain.h"
#include "common/cuda/nvcc.h"
#include "common/emulator/ptx/fat_binary.h"
#include "common/emulator/ptx/unset_uses.h"

namespace warpbook {
namespace {

/// A symbol that tells our objects from plain nvcc's.
constexpr std::string_view object_mark = "compiled_for_warpbook";

std::string language_of(const fs::path& file, const NvccFlags& flags) {
  if (!flags.language.empty()) return flags.language;
  const std::string extension = file.extension();
  if (extension == ".cu" || extension == ".c") return extension.substr(1);
  if (std::set<std::string>{".cpp", ".cc", ".cxx", ".C"}.contains(extension)) return "c++";
  throw UsageError(
      fmt::format("{} is not a .cu, .cpp, .c, .o or .a file. Leave headers out: -I names a folder "
                  "that holds them.",
                  display_path(file)));
}

/// With -rdc, an object registers itself through a function of its own name, which nvcc's device
/// link would define. The emulator's runtime has one for them all.
std::string registering_function_of(const fs::path& object) {
  const std::string bytes = read_file(object);
  const std::size_t start = bytes.find(std::string("\0__cudaRegisterLinkedBinary_", 28));
  return start == std::string::npos ? "" : bytes.c_str() + start + 1;
}

/// Puts the unoptimised PTX beside the optimised. nvcc could, but only if the two compilations ran
/// one after the other.
std::optional<Fault> complete_object(const fs::path& object, const std::string& unoptimised) {
  const std::string registering = registering_function_of(object);
  const std::string section = registering.empty() ? ".nv_fatbin" : relocatable_section;
  const std::string optimised = read_section(object, section);
  const fs::path both = object.parent_path() / "both.fatbin";
  write_file(both, ptx::fat_binary_around(optimised + ptx::fat_binary_of({unoptimised})));
  std::vector<std::string> changes{"--update-section", section + "=" + both.string(),
                                   "--add-symbol", fmt::format("{}=0,local", object_mark)};
  if (!registering.empty())
    changes.insert(changes.end(), {"--redefine-sym", registering + "=__cudaRegisterLinkedBinary"});
  change_object(object, changes);
  if (auto fault = vote_without_mask(optimised)) return fault;
  return registering.empty() ? undefined_device_name(optimised) : std::nullopt;
}

struct Failure {
  Fault fault;
  std::string compilers_words;
};

/// Whether the file would mean the same without extended lambdas and the Bessel functions of
/// <cmath>, if it compiles that way at all. Leaving those out halves the time.
bool may_be_lean(const fs::path& source, const NvccFlags& flags) {
  const std::string text = read_file(source);
  return flags.compiling.size() <= 1 &&
         std::ranges::none_of(
             std::array{"#include \"", "<thrust", "<cub/", "<cuda/", "namespace std", "LAMBDA"},
             [&](const char* sign) { return contains(text, sign); });
}

std::optional<Failure> compile_file(const fs::path& source, const NvccFlags& flags,
                                    const fs::path& object, bool is_lean) {
  const Toolchain& tools = Toolchain::get();
  const std::string language = language_of(source, flags);
  const fs::path wrapper = wrapped_for_nvcc(source, object.parent_path());
  const auto compile = [&](std::vector<std::string> command, const fs::path& output) {
    command.insert(command.begin(), tools.nvcc());
    if (is_lean) std::ranges::replace(command, "--extended-lambda", "-D_GLIBCXX_BITS_SPECFUN_H");
    command.insert(command.end(), flags.compiling.begin(), flags.compiling.end());
    if (std::erase(command, for_hopper) > 0) {
      for (const std::string name : {"-arch", "-code"})
        std::ranges::replace(command, name + "=compute_80", name + "=compute_90a");
    }
    command.insert(command.end(), {"-I", tools.checkout, "-x", language, wrapper, "-o", output});
    if (flags.lists_headers && output == object)
      command.insert(command.end(), {"-MMD", "-MF", object.string() + ".d"});
    return run_compiler(command);
  };
  const auto failure = [](const Finished& finished) {
    return Failure{compile_fault(finished.output), finished.output};
  };

  const fs::path ptx_file = object.parent_path() / "file.ptx";
  std::future<Finished> other;
  if (language == "cu")
    other = std::async(std::launch::async, compile, tools.unoptimised_flags, ptx_file);
  const Finished optimised = compile(tools.optimised_flags, object);
  if (!optimised.succeeded()) return failure(optimised);
  if (!other.valid()) return std::nullopt;
  const Finished unoptimised = other.get();
  if (!unoptimised.succeeded()) return failure(unoptimised);
  const std::optional<Fault> fault = complete_object(
      object, read_file(ptx_file) + ptx::unset_uses_as_comments(unset_uses(unoptimised.output)));
  return fault ? std::optional(Failure{*fault, "error: " + fault->message}) : std::nullopt;
}

std::optional<Failure> compile_files(const Project& project, const fs::path& folder,
                                     std::vector<fs::path>& objects) {
  objects.clear();
  for (const fs::path& file : project.files) {
    if (is_compiled_already(file)) {
      objects.push_back(file);
      continue;
    }
    // A folder each, since nvcc tells files' static names apart by their wrappers' paths.
    objects.push_back(folder / std::to_string(objects.size()) / "file.o");
    if (may_be_lean(file, project.flags) &&
        !compile_file(file, project.flags, objects.back(), true))
      continue;
    if (auto failure = compile_file(file, project.flags, objects.back(), false)) return failure;
  }
  return std::nullopt;
}

}  // namespace

bool is_compiled_already(const fs::path& file) {
  if (file.extension() == ".a") return read_file(file).starts_with("!<arch>");
  return std::set<fs::path>{".o", ".obj", ".so"}.contains(file.extension()) &&
         is_machine_code(file);
}

Objects compile_for_emulator(const Project& project, const fs::path& folder, bool is_lenient) {
  Objects objects;
  Project helped = project;
  std::set<std::string> added;
  // All the files start again with the new flags, since they must agree on them.
  while (const std::optional<Failure> failure = compile_files(helped, folder, objects.files)) {
    const std::set<std::string> added_before = added;
    for (const auto& [flag, note] : workarounds_for(failure->compilers_words)) {
      if (!is_lenient || added_before.contains(flag)) continue;
      if (added.insert(flag).second) helped.flags.compiling.push_back(flag);
      objects.notes.push_back(note);
    }
    if (added != added_before) continue;
    objects.fault = failure->fault;
    break;
  }
  const auto names_standard = [](const std::string& flag) { return contains(flag, "-std"); };
  if (objects.fault && is_lenient && std::ranges::none_of(helped.flags.compiling, names_standard)) {
    helped.flags.compiling.emplace_back("-std=c++17");
    if (compile_files(helped, folder, objects.files)) return objects;
    objects.fault.reset();
    objects.notes.emplace_back("The program is not valid C++20, so it was compiled as C++17.");
  }
  return objects;
}

std::string make_rule_for(const fs::path& object, const std::string& target) {
  // nvcc's first line names the object and the wrapper, which will both be gone.
  const std::vector<std::string> lines = split_lines(read_file(object.string() + ".d"));
  std::string rule = target + ":";
  std::string empty_rules;  // With these, make survives a header's removal.
  for (std::size_t index = 1; index < lines.size(); ++index) {
    const std::string header = trim(lines[index].substr(0, lines[index].rfind(" \\")));
    if (header.empty()) continue;
    rule += " \\\n  " + header;
    empty_rules += header + ":\n";
  }
  return rule + "\n" + empty_rules;
}

void check_compiled_for_emulator(const fs::path& file) {
  const std::string bytes = read_file(file);
  if (!contains(bytes, ".nvFatBinSegment") || contains(bytes, object_mark)) return;
  throw UsageError(
      fmt::format("{} was compiled by plain nvcc, so its kernels cannot be checked. Remove it, as "
                  "`make clean` would, and compile it again with `warpbook nvcc`.",
                  display_path(file)));
}

}  // namespace warpbook
