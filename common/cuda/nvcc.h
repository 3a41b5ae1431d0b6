/// @file
/// Asks the real compiler about a source file. None of this needs a GPU.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/base/files.h"

namespace warpbook {

/// What ptxas reports for one kernel.
struct Resources {
  int registers = 0;
  int stack_bytes = 0;  ///< Local memory: spills, and arrays that could not live in registers.
  int spill_bytes = 0;  ///< Stores.
  int shared_bytes = 0;
};

/// By the kernel's name in the object file.
std::map<std::string, Resources> parse_resources(const std::string& ptxas_output);

/// How many of the instructions in some PTX compute with doubles, or convert them.
int fp64_instructions(const std::string& ptx);

/// A file in `folder` that only includes `source`, for nvcc to compile in its place. nvcc hands its
/// files' names to a shell.
fs::path wrapped_for_nvcc(const fs::path& source, const fs::path& folder);

struct Compiled {
  std::string image;  ///< Machine code or PTX.
  std::map<std::string, Resources> kernels;
};

class Nvcc {
 public:
  /// The one that this build uses.
  Nvcc();
  explicit Nvcc(std::string program) : program_(std::move(program)) {}

  /// False if it has gone since the build.
  [[nodiscard]] bool exists() const;
  /// The assembler that lies beside it.
  [[nodiscard]] fs::path ptxas() const {
    return fs::weakly_canonical(program_).parent_path() / "ptxas";
  }
  /// "13.0".
  [[nodiscard]] std::string release() const;
  /// As CUDA numbers it: 13000.
  [[nodiscard]] int version() const;
  /// In rising order, as 75 for sm_75.
  [[nodiscard]] std::vector<int> targets() const;

  enum class Output { machine_code, ptx };

  /// Throws Error, with the compiler's words, if it fails.
  [[nodiscard]] Compiled compile(const fs::path& source, int target,
                                 const std::vector<std::string>& flags = {},
                                 Output output = Output::machine_code) const;

 private:
  std::string program_;
};

}  // namespace warpbook
