#include "common/course/program.h"

#include <fmt/format.h>

#include <cstdlib>
#include <cstring>
#include <random>

#include "common/base/command_line.h"
#include "common/base/error.h"
#include "common/base/text.h"
#include "common/course/compile_errors.h"
#include "common/course/grid_origin.h"
#include "common/course/source_file.h"
#include "common/course/toolchain.h"
#include "common/emulator/emulator.h"
#include "common/emulator/rewrite/rewrite.h"

namespace warpbook {
namespace {

void append(std::vector<std::string>& words, const std::vector<std::string>& more) {
  words.insert(words.end(), more.begin(), more.end());
}

/// Fresh for each check, so that no answer can be fitted to the inputs.
std::string input_seed() {
  const char* const chosen = std::getenv("WARPBOOK_SEED");
  constexpr int most = 2'000'000'000;
  return std::to_string(chosen == nullptr ? std::random_device()() % most
                                          : whole_number(chosen, "WARPBOOK_SEED", 0, most));
}

}  // namespace

Program::Program(const fs::path& source, const std::string& problem, Backend backend, Limits limits)
    : problem_(problem), backend_(backend), limits_(limits) {
  const std::vector<std::string> link = link_command();
  check_source_file(source);
  if (const Finished compiled = run_compiler(compile_command(fs::absolute(source)));
      !compiled.succeeded()) {
    build_fault_ = compile_fault(compiled.output);
  } else if (const Finished linked = run_compiler(link); !linked.succeeded()) {
    build_fault_ = link_fault(linked.output, problem);
  }
}

std::vector<std::string> Program::compile_command(const fs::path& source) const {
  const Toolchain& tools = Toolchain::get();
  std::vector<std::string> command;
  if (backend_ == Backend::gpu) {
    command = {tools.nvcc,
               "-arch=native",
               "-x",
               "cu",
               source,
               "-I",
               tools.checkout / "common/cuda/include"};
  } else {
    emulator::rewrite_file(source, folder_ / "rewritten.cpp", {tools.checkout});
    command = {tools.compiler, "-iquote", source.parent_path(), "-Wno-narrowing",
               folder_ / "rewritten.cpp"};
    append(command, tools.emulator_flags);
  }
  append(command, {"-std=c++20", "-w", "-I", tools.checkout, "-c", "-o", folder_ / "file.o"});
  // A file that is checked may keep a `main` for its author's own trials.
  if (!problem_.empty()) command.emplace_back("-Dmain=learners_main");
  return command;
}

std::vector<std::string> Program::link_command() const {
  const Toolchain& tools = Toolchain::get();
  std::vector<std::string> command{tools.compiler, "-o", folder_ / "program", folder_ / "file.o"};
  if (!problem_.empty()) {
    append(command, {tools.libraries / "libwarpbook_checker.a", tools.problem_library(problem_)});
  }
  append(command, backend_ == Backend::gpu ? tools.gpu_links : tools.emulator_links);
  return command;
}

Finished Program::execute(std::vector<std::string> arguments,
                          const std::vector<std::string>& environment) const {
  arguments.insert(arguments.begin(), folder_ / "program");
  return run({.arguments = arguments,
              .environment = environment,
              .seconds = static_cast<double>(limits_.seconds),
              .memory_bytes = static_cast<std::size_t>(limits_.mebibytes) << 20,
              .output_bytes = 1 << 20,
              .share_input = problem_.empty()});
}

Fault Program::early_end(const Finished& finished) const {
  switch (finished.reason) {
    case Finished::Reason::out_of_time:
      return {"time_limit",
              fmt::format("The run was stopped at its time limit of {} s.", limits_.seconds),
              {},
              "Look for an endless loop in host code, use a smaller size, or raise --time-limit."};
    case Finished::Reason::out_of_memory:
      return {"memory_limit",
              fmt::format("The run was stopped at its memory limit of {} MiB.", limits_.mebibytes),
              {},
              "Use a smaller size, or raise --memory-limit."};
    case Finished::Reason::signalled:
      return {"crash", fmt::format("The program crashed: {}.", strsignal(finished.code))};
    default:
      return {"exited", fmt::format("The program exited with status {}{}.", finished.code,
                                    problem_.empty() ? "" : " before the check was over")};
  }
}

Verdict Program::check(const std::optional<std::string>& size,
                       const std::vector<std::string>& environment) const {
  if (build_fault_) return {.faults = {*build_fault_}};
  const fs::path file = folder_ / "verdict.json";
  fs::remove(file);
  std::vector<std::string> arguments{file, input_seed()};
  if (size) arguments.push_back(*size);
  const Finished finished = execute(arguments, environment);

  Verdict verdict = fs::exists(file) ? parse_verdict(read_file(file)) : Verdict{};
  constexpr std::string_view complaint = "error: ";
  if (size && verdict.shape.empty() && finished.output.starts_with(complaint)) {
    throw UsageError(trim(finished.output.substr(complaint.size())));
  }
  if (verdict.result == Verdict::Result::pass) return verdict;
  if (verdict.faults.empty()) verdict.faults.push_back(early_end(finished));
  if (Fault& cause = verdict.faults[0];
      cause.kind.starts_with("grid_") && !cause.locations.empty()) {
    const std::vector<Location> origins = grid_origins(cause.locations[0]);
    cause.locations.insert(cause.locations.begin(), origins.begin(), origins.end());
  }
  if (const std::string printed = trim(finished.output.substr(0, 2000)); !printed.empty()) {
    verdict.notes.push_back("The code printed:\n" + printed);
  }
  return verdict;
}

Program::Run Program::run_main(const std::vector<std::string>& arguments,
                               std::vector<std::string> environment) const {
  Run result;
  if (build_fault_) {
    result.report.faults = {*build_fault_};
    return result;
  }
  const fs::path file = folder_ / "report.json";
  environment.push_back(fmt::format("{}={}", emulator::report_variable, file.string()));
  const Finished finished = execute(arguments, environment);
  if (fs::exists(file)) result.report = parse_report(read_file(file));
  result.output = finished.output;
  if (finished.output_cut)
    result.report.notes.emplace_back("The program's output was cut at 1 MiB.");
  // A program that exits after a fault is only reacting to it.
  const bool is_explained =
      finished.reason == Finished::Reason::exited && !result.report.faults.empty();
  if (!finished.succeeded() && !is_explained) result.report.faults.push_back(early_end(finished));
  return result;
}

}  // namespace warpbook
