#include "common/checker/compile/nvcc_flags.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>

#include "common/base/error.h"
#include "common/base/text.h"

namespace warpbook {
namespace {

/// How a flag's value is written.
enum class FlagValue {
  none,
  separate,  ///< `-std=c++17` or `-std c++17`.
  joined,    ///< Those, or `-Iinclude`.
};

struct GivenFlag {
  std::string name;  ///< The first of its spellings.
  std::string value;
  std::vector<std::string> words;  ///< As they were typed.
};

void ignore_flag(const GivenFlag& /*flag*/, NvccFlags& /*flags*/) {}

/// Code for any other target is expected to compile for 8.0 too.
void note_target(const GivenFlag& flag, NvccFlags& flags) {
  if (contains(flag.value, "_90a")) flags.compiling.emplace_back(for_hopper);
}

void pass_to_nvcc(const GivenFlag& flag, NvccFlags& flags) {
  flags.compiling.insert(flags.compiling.end(), flag.words.begin(), flag.words.end());
}

/// Such flags as -fopenmp are needed at both steps.
void pass_to_host_compiler(const GivenFlag& flag, NvccFlags& flags) {
  std::string list = flag.value.empty() ? flag.name : flag.value;
  flags.compiling.push_back("-Xcompiler=" + list);
  std::replace(list.begin(), list.end(), ',', ' ');
  std::erase(list, '"');
  for (const std::string& word : split(list, ' ')) {
    if (word.starts_with("-f") || word == "-pthread") flags.linking.push_back(word);
  }
}

void pass_to_linker(const GivenFlag& flag, NvccFlags& flags) {
  for (const std::string& word : split(flag.value, ' ')) {
    if (!word.empty()) flags.linking.push_back("-Wl," + word);
  }
}

void add_library_folders(const GivenFlag& flag, NvccFlags& flags) {
  for (const std::string& folder : split(flag.value, ',')) flags.linking.push_back("-L" + folder);
}

/// NVIDIA's libraries need a GPU. The emulator stands in for some, and a call into any other is
/// refused by name when it fails to link.
void add_libraries(const GivenFlag& flag, NvccFlags& flags) {
  constexpr std::array nvidias{"cuda",  "cublas",   "curand",    "cufft",     "cudnn",
                               "cupti", "cusparse", "cusolver",  "culibos",   "nccl",
                               "npp",   "nvrtc",    "nvidia-ml", "nvToolsExt"};
  for (const std::string& library : split(flag.value, ',')) {
    const auto names_it = [&](std::string_view prefix) {
      if (!library.starts_with(prefix)) return false;
      // A project's own libcuda_helpers is none of NVIDIA's.
      return prefix != "cuda" || library == "cuda" || library.starts_with("cudart") ||
             library == "cudadevrt";
    };
    if (std::none_of(nvidias.begin(), nvidias.end(), names_it))
      flags.linking.push_back("-l" + library);
  }
}

void refuse_flag(const GivenFlag& flag, NvccFlags& /*flags*/) {
  throw UsageError(
      fmt::format("{} asks for something other than an object or a program, which is all that is "
                  "built for the emulator.{}",
                  flag.words[0], flag.name == "-lib" ? " Make a library with -c and ar." : ""));
}

struct KnownFlags {
  std::string_view spellings;
  FlagValue value;
  void (*apply)(const GivenFlag& flag, NvccFlags& flags);
};

using enum FlagValue;

/// The first that fits is taken, so the flags that can be joined to their values come last.
constexpr std::array known_flags{
    // The emulator has one target, chooses its own debug information, and runs no ptxas.
    KnownFlags{
        "-G --device-debug -g --debug -lineinfo --generate-line-info -pg --profile -m64 -v "
        "--verbose -w --disable-warnings -Wall -Wextra -Wreorder -res-usage --resource-usage "
        "-Wno-deprecated-gpu-targets -Wno-deprecated-declarations -keep --keep -save-temps "
        "--save-temps -src-in-ptx --source-in-ptx -dlto --dlink-time-opt -link --link -MP "
        "-forward-unknown-to-host-compiler --forward-unknown-to-host-compiler",
        none, ignore_flag},
    KnownFlags{"-arch --gpu-architecture -gencode --generate-code", separate, note_target},
    KnownFlags{"-code --gpu-code -Xptxas "
               "--ptxas-options -Xnvlink --nvlink-options -Xfatbin -Xcudafe -maxrregcount "
               "--maxrregcount -ccbin --compiler-bindir -cudart --cudart -cudadevrt --cudadevrt "
               "-Werror --Werror -diag-suppress --diag-suppress -t --threads -m --machine -dopt "
               "--dopt -keep-dir --keep-dir",
               separate, ignore_flag},
    KnownFlags{"-use_fast_math --use_fast_math -expt-relaxed-constexpr --expt-relaxed-constexpr "
               "-extended-lambda --extended-lambda -expt-extended-lambda --expt-extended-lambda "
               "-restrict --restrict -extra-device-vectorization --extra-device-vectorization "
               "-allow-unsupported-compiler --allow-unsupported-compiler",
               none, pass_to_nvcc},
    KnownFlags{"-std --std -ftz --ftz -fmad --fmad -prec-div --prec-div -prec-sqrt --prec-sqrt "
               "-isystem --system-include -include --pre-include -default-stream --default-stream "
               "-rdc --relocatable-device-code --include-path --define-macro --undefine-macro",
               separate, pass_to_nvcc},
    KnownFlags{"-Xcompiler --compiler-options", separate, pass_to_host_compiler},
    KnownFlags{"-fopenmp", none, pass_to_host_compiler},
    KnownFlags{"-pthread", none, pass_to_host_compiler},
    KnownFlags{"-fPIC", none, pass_to_host_compiler},
    KnownFlags{"-Xlinker --linker-options", separate, pass_to_linker},
    KnownFlags{"-x --x", separate,
               [](const GivenFlag& flag, NvccFlags& flags) {
                 one_of(flag.value, "language", {"c", "c++", "cu"});
                 flags.language = flag.value;
               }},
    KnownFlags{"-o --output-file", separate,
               [](const GivenFlag& flag, NvccFlags& flags) { flags.output = flag.value; }},
    KnownFlags{
        "-c --compile -dw --device-w", none,
        [](const GivenFlag& /*flag*/, NvccFlags& flags) { flags.goal = NvccFlags::Goal::objects; }},
    KnownFlags{"-dc --device-c", none,
               [](const GivenFlag& /*flag*/, NvccFlags& flags) {
                 flags.goal = NvccFlags::Goal::objects;
                 flags.compiling.emplace_back("-rdc=true");
               }},
    KnownFlags{"-dlink --device-link", none,
               [](const GivenFlag& /*flag*/, NvccFlags& flags) {
                 flags.goal = NvccFlags::Goal::device_link;
               }},
    KnownFlags{"-MD -MMD", none,
               [](const GivenFlag& /*flag*/, NvccFlags& flags) { flags.lists_headers = true; }},
    KnownFlags{"-MF", separate,
               [](const GivenFlag& flag, NvccFlags& flags) { flags.header_list = flag.value; }},
    KnownFlags{
        "-MT", separate,
        [](const GivenFlag& flag, NvccFlags& flags) { flags.header_list_target = flag.value; }},
    KnownFlags{"-lib --lib", none, refuse_flag},
    KnownFlags{"-ptx --ptx -cubin --cubin -fatbin --fatbin -cuda --cuda -E --preprocess -M -MM "
               "-shared --shared -run --run",
               none, refuse_flag},
    KnownFlags{"-I -D -U", joined, pass_to_nvcc},
    KnownFlags{"-O --optimize", joined,
               [](const GivenFlag& flag, NvccFlags& flags) {
                 one_of(flag.value, "level of -O", {"0", "1", "2", "3", "4", "5", "s", "fast"});
                 flags.compiling.push_back("-Xcompiler=-O" + flag.value);
               }},
    KnownFlags{"-L --library-path", joined, add_library_folders},
    KnownFlags{"-l --library", joined, add_libraries},
};

using WordIterator = std::vector<std::string>::const_iterator;

/// The flag that starts at `word`, if it is one of these.
std::optional<GivenFlag> flag_at(WordIterator word, WordIterator end, const KnownFlags& known) {
  const std::vector<std::string> spellings = split(known.spellings, ' ');
  for (const std::string& spelling : spellings) {
    if (!word->starts_with(spelling)) continue;
    const std::string rest = word->substr(spelling.size());
    if (known.value == none) {
      if (rest.empty()) return GivenFlag{spellings[0], "", {*word}};
    } else if (rest.empty() || rest == "=") {
      if (rest == "=" || word + 1 == end) throw UsageError(spelling + " needs a value.");
      return GivenFlag{spellings[0], word[1], {word[0], word[1]}};
    } else if (rest.starts_with('=') || (known.value == joined && spelling.size() == 2)) {
      return GivenFlag{spellings[0], rest.substr(rest.starts_with('=') ? 1 : 0), {*word}};
    }
  }
  return std::nullopt;
}

/// How many words the flag at `word` takes up, or 0 if it is none of nvcc's.
std::ptrdiff_t apply_flag_at(WordIterator word, WordIterator end, NvccFlags& flags) {
  for (const KnownFlags& known : known_flags) {
    if (const std::optional<GivenFlag> flag = flag_at(word, end, known)) {
      known.apply(*flag, flags);
      return std::ssize(flag->words);
    }
  }
  return 0;
}

}  // namespace

NvccFlags take_nvcc_flags(std::vector<std::string>& words) {
  NvccFlags flags;
  for (auto word = words.cbegin(); word != words.cend();) {
    const std::ptrdiff_t taken = apply_flag_at(word, words.cend(), flags);
    word = taken == 0 ? word + 1 : words.erase(word, word + taken);
  }
  return flags;
}

}  // namespace warpbook
