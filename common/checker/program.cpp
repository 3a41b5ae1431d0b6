#include "common/checker/program.h"

#include <fmt/format.h>

#include <cstdlib>
#include <cstring>
#include <random>

#include "common/base/command_line.h"
#include "common/base/error.h"
#include "common/base/text.h"
#include "common/checker/case_text.h"
#include "common/checker/checker.h"
#include "common/checker/compile/compile_errors.h"
#include "common/checker/compile/linker.h"
#include "common/checker/compile/object_file.h"
#include "common/checker/compile/source_file.h"
#include "common/checker/compile/toolchain.h"
#include "common/checker/grid_origin.h"
#include "common/checker/guest.h"
#include "common/checker/problem_file.h"
#include "common/cuda/checkup.h"
#include "common/cuda/nvcc.h"
#include "common/report/fault_text.h"
#include "common/verify/workbench.h"

namespace warpbook {
namespace {

/// A file that is checked may keep a `main` for its author's own trials.
constexpr const char* renamed_main = "-Dmain=learners_main";

/// Taken out of the environment, so that neither the compiler nor the learner's code inherits it.
std::optional<int> chosen_seed() {
  static const std::optional<int> seed = []() -> std::optional<int> {
    constexpr const char* variable = "WARPBOOK_SEED";
    if (std::getenv(variable) == nullptr) return std::nullopt;
    const int number = whole_number(std::getenv(variable), variable, 0, 2'000'000'000);
    unsetenv(variable);
    return number;
  }();
  return seed;
}

}  // namespace

Program::Program(const fs::path& source, const std::string& problem, Backend backend, Limits limits)
    : Program(Project{{source}}, problem, backend, limits) {}

Program::Program(const Project& project, const std::string& problem, Limits limits)
    : Program(project, problem, Backend::emulator, limits) {}

Program::Program(const Project& project, const std::string& problem, Backend backend, Limits limits)
    : backend_(backend), limits_(limits) {
  chosen_seed();
  keep_children_out();
  if (!problem.empty()) submitted_ = load_problem(problem);
  if (!is_whole()) linked_problem_ = problem;
  const fs::path& first = project.files.at(0);
  if (backend == Backend::gpu) {
    build_for_gpu(first);
  } else if (problem.empty() && is_machine_code(first) && !is_compiled_already(first)) {
    if (project.files.size() > 1)
      throw UsageError(first.string() + " is a program. Its own arguments go after --.");
    check_stamp(first);
    executable_ = fs::absolute(first);
  } else {
    build_for_emulator(project, !problem.empty());
  }
}

void Program::build_for_emulator(Project project, bool is_answer) {
  const bool is_alone = project.files.size() == 1;
  for (const fs::path& file : project.files) {
    // An answer is always source, whatever it is called.
    const bool is_object = is_compiled_already(file) && !(is_alone && is_answer);
    is_object ? check_compiled_for_emulator(file) : check_source_file(file);
  }
  if (is_alone && project.flags.language.empty()) project.flags.language = "cu";
  if (!is_whole()) project.flags.compiling.emplace_back(renamed_main);
  // An answer must compile as it stands, since it may go to a GPU too.
  const Objects objects = compile_for_emulator(project, folder_.path(), !is_answer);
  build_notes_ = objects.notes;
  build_fault_ =
      objects.fault ? objects.fault
                    : link_for_emulator(objects.files, project.flags, linked_problem_, executable_);
}

void Program::build_for_gpu(const fs::path& source) {
  const Toolchain& tools = Toolchain::get();
  check_source_file(source);
  const fs::path object = folder_ / "file.o";
  // Not `native`, which fails on a card that is newer than the toolkit.
  const int target = target_for(GpuProbe::get().capability, Nvcc(tools.nvcc()).targets());
  const Finished compiled = run_compiler(
      {tools.nvcc(), wrapped_for_nvcc(source, folder_.path()), "-I", tools.checkout, "-I",
       tools.checkout / "common/cuda/include", is_whole() ? "-Umain" : renamed_main,
       fmt::format("-arch=sm_{}", target), "-std=c++20", "--expt-relaxed-constexpr",
       "--extended-lambda", "-w", "--pre-include=assert.h,stdint.h,stdio.h", "-c", "-o", object});
  build_fault_ = compiled.succeeded() ? link_for_gpu(object, linked_problem_, executable_)
                                      : compile_fault(compiled.output);
}

Command Program::command(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), executable_);
  return {
      .arguments = arguments,
      .seconds = static_cast<double>(limits_.seconds),
      .memory_bytes = static_cast<std::size_t>(limits_.mebibytes) << 20,
      .output_bytes = 1 << 20,
  };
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
      return {"crash",
              fmt::format("The program crashed: {}.", strsignal(finished.code)),
              {},
              host_crash_advice};
    default:
      return {"exited", fmt::format("The program exited with status {}{}.", finished.code,
                                    is_whole() ? "" : " before the check was over")};
  }
}

Finished Program::with_subject(const emulator::Options& options,
                               const std::function<void(const Subject&)>& work) const {
  // Fresh for each check, so that no answer can be fitted to the inputs.
  const std::uint64_t seed = chosen_seed().value_or(std::random_device()() / 2);
  Subject subject{problem(), seed, options, {}};
  if (is_whole()) {
    Finished last;
    subject.run = [&](const Case& posed, const emulator::Options& chosen) {
      return run_whole_on(posed, chosen, last.output);
    };
    work(subject);
    return last;
  }
  Guest guest(command({backend_ == Backend::gpu ? "gpu" : "emulator"}), options);
  subject.options = guest.options();
  subject.run = [&](const Case& posed, const emulator::Options& chosen) {
    emulator::configure(chosen);
    const Call call([&](const Arguments& arguments) {
      try {
        guest.call(arguments);
      } catch (const Guest::Ended&) {
        // An answer that checks its own result may well give up when it is shown nonsense.
        if (chosen.experiment != emulator::Experiment::blind_host) throw;
      }
    });
    RunResult result = Workbench(posed, Workbench::Caller::child).verify(call);
    if (!result.output) revive_device();
    return result;
  };
  try {
    work(subject);
  } catch (const Guest::Ended&) {  // NOLINT(bugprone-empty-catch)
    // The caller finds no verdict, and asks how it ended.
  }
  return guest.stop();
}

RunResult Program::run_whole_on(const Case& posed, const emulator::Options& options,
                                std::string& printed) const {
  Command start = command({});
  start.input_file = folder_ / "input.txt";
  start.output_bytes = Command().output_bytes;
  write_file(start.input_file, input_text(posed));
  ProgramResult ran = run_whole(start, options, [](int, std::uint64_t) {});
  RunResult result{.report = std::move(ran.report)};
  printed = std::move(ran.output);
  take_printed_outputs(printed, posed, result);
  return result;
}

bool Program::is_right_under(emulator::Experiment experiment, const CaseReport& which) const {
  bool is_right = false;
  with_subject({}, [&](const Subject& subject) {
    is_right = Run(subject, which.shape, which.choice, experiment).result.has_right_values();
  });
  return is_right;
}

CheckResult Program::check(const std::optional<std::string>& size,
                           const emulator::Options& options) const {
  if (build_fault_) return {.faults = {*build_fault_}};
  CheckResult result;
  const Finished finished =
      with_subject(options, [&](const Subject& subject) { check_function(subject, size, result); });
  if (result.verdict == Verdict::pass) return result;
  if (result.faults.empty()) result.faults = emulator::take_report().faults;
  if (result.faults.empty()) result.faults.push_back(early_end(finished));
  if (Fault& cause = result.faults[0];
      cause.kind.starts_with("grid_") && !cause.locations.empty()) {
    const std::vector<Location> origins = grid_origins(cause.locations[0]);
    cause.locations.insert(cause.locations.begin(), origins.begin(), origins.end());
  }
  if (const std::string printed = trim(finished.output.substr(0, 2000)); !printed.empty()) {
    result.notes.push_back("The code printed:\n" + printed);
  }
  return result;
}

ProgramResult Program::run_main(const std::vector<std::string>& arguments,
                                const emulator::Options& options, const Ticker& tick) const {
  if (build_fault_) return {{.faults = {*build_fault_}}, ""};
  Command start = command(arguments);
  start.share_input = true;
  return run_whole(start, options, tick);
}

ProgramResult Program::run_whole(const Command& start, const emulator::Options& options,
                                 const Ticker& tick) const {
  ProgramResult result;
  const Finished finished = [&] {
    Guest guest(start, options);
    std::future<Finished> ending = std::async(std::launch::async, &Guest::run_to_end, &guest);
    for (int seconds = 1; ending.wait_for(std::chrono::seconds(1)) != std::future_status::ready;
         ++seconds)
      tick(seconds, guest.launches());
    return ending.get();
  }();
  result.report = emulator::take_report();
  result.report.notes.insert(result.report.notes.end(), build_notes_.begin(), build_notes_.end());
  result.output = finished.output;
  if (finished.output_cut)
    result.report.notes.push_back(
        fmt::format("The program's output was cut at {} MiB.", start.output_bytes >> 20));
  // A program that exits after a fault is only reacting to it.
  const bool is_explained =
      finished.reason == Finished::Reason::exited && !result.report.faults.empty();
  if (!finished.succeeded() && !is_explained) result.report.faults.push_back(early_end(finished));
  return result;
}

}  // namespace warpbook
