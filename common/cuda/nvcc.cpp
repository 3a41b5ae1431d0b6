#include "common/cuda/nvcc.h"

#include <fmt/format.h>

#include <algorithm>

#include "common/base/error.h"
#include "common/base/process.h"
#include "common/base/text.h"

namespace warpbook {
namespace {

/// Reads the number before `unit`, as in "24 bytes stack frame", if the line has one.
void read_before(const std::string& line, std::string_view unit, int& figure) {
  const std::size_t end = line.find(unit);
  if (end == std::string::npos || end == 0) return;
  const std::size_t start = line.find_last_not_of("0123456789", end - 1) + 1;
  if (start < end) figure = std::max(figure, std::stoi(line.substr(start, end - start)));
}

}  // namespace

std::map<std::string, Resources> parse_resources(const std::string& ptxas_output) {
  std::map<std::string, Resources> kernels;
  Resources* kernel = nullptr;
  for (const std::string& line : split_lines(ptxas_output)) {
    if (contains(line, "Compiling entry function")) kernel = &kernels[split(line, '\'').at(1)];
    if (kernel == nullptr) continue;
    read_before(line, " registers", kernel->registers);
    read_before(line, " bytes stack frame", kernel->stack_bytes);
    read_before(line, " bytes spill stores", kernel->spill_bytes);
    read_before(line, " bytes smem", kernel->shared_bytes);
  }
  return kernels;
}

int fp64_instructions(const std::string& ptx) {
  int count = 0;
  for (const std::string& line : split_lines(ptx)) {
    const std::string instruction = trim(line);
    const bool only_moves = instruction.starts_with('.') || instruction.starts_with("mov") ||
                            instruction.starts_with("ld") || instruction.starts_with("st");
    if (!only_moves && contains(instruction, ".f64")) ++count;
  }
  return count;
}

fs::path wrapped_for_nvcc(const fs::path& source, const fs::path& folder) {
  const std::string path = fs::absolute(source).lexically_normal();
  const bool has_quotes = contains(path, "\"");
  if (path.find_first_of(has_quotes ? "\r\n>" : "\r\n") != std::string::npos) {
    throw UsageError(
        fmt::format("the compiler cannot take the name {}. Rename the file.", printable(path)));
  }
  write_file(folder / "wrapper.cu",
             has_quotes ? "#include <" + path + ">\n" : "#include \"" + path + "\"\n");
  return folder / "wrapper.cu";
}

Nvcc::Nvcc() : program_(fs::path(WARPBOOK_NVCC).string()) {}

bool Nvcc::exists() const { return fs::exists(program_); }

std::string Nvcc::release() const {
  const std::string banner = run({{program_, "--version"}}).output;
  constexpr std::string_view label = "release ";
  const std::size_t start = banner.find(label) + label.size();
  return banner.substr(start, banner.find(',', start) - start);
}

int Nvcc::version() const {
  const std::vector<std::string> parts = split(release(), '.');
  return 1000 * std::stoi(parts.at(0)) + 10 * std::stoi(parts.at(1));
}

std::vector<int> Nvcc::targets() const {
  std::vector<int> numbers;
  for (const std::string& line : split_lines(run({{program_, "--list-gpu-arch"}}).output)) {
    if (line.starts_with("compute_")) numbers.push_back(std::stoi(split(line, '_').at(1)));
  }
  std::sort(numbers.begin(), numbers.end());
  return numbers;
}

Compiled Nvcc::compile(const fs::path& source, int target, const std::vector<std::string>& flags,
                       Output output) const {
  const TemporaryFolder folder;
  std::vector<std::string> arguments{program_,
                                     "-std=c++20",
                                     "-w",
                                     wrapped_for_nvcc(source, folder.path()),
                                     fmt::format("-arch=sm_{}", target),
                                     "-Xptxas=-v",
                                     output == Output::ptx ? "-ptx" : "-cubin",
                                     "-o",
                                     folder / "image"};
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  const Finished finished = run_compiler(arguments);
  if (!finished.succeeded()) throw Error(finished.output);
  return {read_file(folder / "image"), parse_resources(finished.output)};
}

}  // namespace warpbook
