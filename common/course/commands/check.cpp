#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "common/course/commands/commands.h"
#include "common/course/judge.h"
#include "common/draw/terminal.h"

namespace warpbook {

ExitStatus check_command(const Words& arguments) {
  std::string file;
  std::string problem;
  bool as_json = false;
  CheckOptions options;
  CommandLine line("warpbook check", "Checks a file against a problem.");
  line.option("file", "FILE", file, "A .cu file.");
  line.option("--as", "PROBLEM", problem, "What the file solves: transpose or matmul.");
  line.choice("--backend", options.backend, {"gpu", "emulator"},
              "The emulator always runs. By default, so does a GPU if there is one.");
  line.flag("--json", as_json, "Print one JSON object, and nothing else.");
  const LimitFlags limits(line);
  if (!line.parse(arguments)) return ExitStatus::success;
  options.limits = limits.value();
  if (file.empty() || problem.empty())
    throw UsageError("say what to check: warpbook check FILE.cu --as transpose.");

  const Verdict verdict =
      judge(Program(file, problem, Backend::emulator, options.limits), file, problem, options);
  const bool passed = verdict.result == Verdict::Result::pass;
  if (as_json) {
    fmt::print("{}", json_text(verdict));
  } else {
    fmt::print("{} {}{}\n\n{}", passed ? styled("PASS", Style::good) : styled("FAIL", Style::bad),
               file, verdict.shape.empty() ? "" : ", at " + verdict.shape, details_text(verdict));
  }
  return passed ? ExitStatus::success : ExitStatus::wrong;
}

}  // namespace warpbook
