#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "common/base/text.h"
#include "common/course/annotate.h"
#include "common/course/commands/commands.h"
#include "common/draw/terminal.h"
#include "common/emulator/report/fault_text.h"

namespace warpbook {
namespace {

Program::Run run_function(const Program& program, const std::string& size,
                          const Words& environment) {
  const Verdict verdict = program.check(size, environment);
  Program::Run run{verdict.report, ""};
  run.report.faults = verdict.faults;
  run.report.notes.insert(run.report.notes.end(), verdict.notes.begin(), verdict.notes.end());
  if (!verdict.shape.empty()) {
    run.report.notes.push_back(
        fmt::format("This ran at {}. --size picks another shape.", verdict.shape));
  }
  return run;
}

void print_explanation(const Program::Run& run) {
  const Report& report = run.report;
  if (!trim(run.output).empty()) {
    fmt::print("{}\n{}\n\n", styled("The program printed:", Style::bold), trim(run.output));
  }
  fmt::print("{}", annotated_source(report));
  for (const Fault& fault : report.faults) fmt::print("{}\n", to_text(fault));
  for (const std::string& note : report.notes)
    fmt::print("{}", contains(note, "\n") ? note + "\n" : wrap(note));
  if (report.launches.empty() && report.faults.empty()) fmt::print("No kernel was launched.\n");
  if (!report.launches.empty()) fmt::print("Counted by the emulator. ");
  fmt::print("{}.\n",
             report.faults.empty() ? "No faults" : count_of(report.faults.size(), "fault"));
}

}  // namespace

ExitStatus explain_command(const Words& arguments) {
  std::string file;
  std::string problem;
  std::optional<std::string> size;
  bool as_json = false;
  CommandLine line("warpbook explain",
                   "Runs a file on the emulator, and says why it is wrong or slow.");
  line.option("file", "FILE", file, "A .cu file with its own main, unless --as is given.");
  line.option("--as", "PROBLEM", problem,
              "Run the file's function for this problem: transpose or matmul.");
  line.option("--size", "SIZE", size, "With --as, the shape to run, such as 301x500.");
  line.flag("--json", as_json, "Print one JSON object, and nothing else.");
  const LimitFlags limits(line);
  line.footer("Arguments after -- go to the program.");
  const auto dashes = std::find(arguments.begin(), arguments.end(), "--");
  if (!line.parse({arguments.begin(), dashes})) return ExitStatus::success;
  if (file.empty()) throw UsageError("say what to explain: warpbook explain FILE.cu.");
  if (size && problem.empty())
    throw UsageError("--size goes with --as. A whole program picks its own sizes.");

  const Words environment;
  const Program::Run run = [&] {
    const Progress running("Running " + file);
    const Program program(file, problem, Backend::emulator, limits.value());
    if (!problem.empty()) return run_function(program, size.value_or("typical"), environment);
    return program.run_main({dashes == arguments.end() ? dashes : dashes + 1, arguments.end()},
                            environment);
  }();

  if (as_json) {
    Json json = run.report;
    json["output"] = run.output;
    fmt::print("{}", json_text(json));
  } else {
    print_explanation(run);
  }
  return run.report.faults.empty() ? ExitStatus::success : ExitStatus::wrong;
}

}  // namespace warpbook
