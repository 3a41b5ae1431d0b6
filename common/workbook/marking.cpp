#include "common/workbook/marking.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <limits>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/checker/compile/compile_errors.h"
#include "common/checker/compile/tokens.h"
#include "common/checker/compile/toolchain.h"
#include "common/checker/origin.h"
#include "common/workbook/catalogue.h"
#include "common/workbook/progress.h"

namespace warpbook {
namespace {

bool is_strict() {
  const char* const value = std::getenv("WARPBOOK_STRICT");
  return value != nullptr && std::string_view(value) == "1";
}

std::optional<Fault> wrong_word(const Exercise& exercise, const fs::path& file) {
  const std::string source = read_file(file);
  const Tokens tokens(source);
  std::vector<std::string> missing = exercise.required;
  for (int index = 0; index < tokens.size(); ++index) {
    const std::string_view word = tokens[index].text;
    std::erase(missing, word);
    if (std::count(exercise.forbidden.begin(), exercise.forbidden.end(), word) == 0) continue;
    return Fault{"forbidden",
                 fmt::format("This exercise must be done without `{}`.", word),
                 {{file, tokens.line(index), "used here"}}};
  }
  if (!missing.empty())
    return Fault{"required", fmt::format("This exercise must be done with `{}`.", missing[0])};
  return std::nullopt;
}

Maker maker_for(const Exercise& exercise) {
  for (const Budget& budget : exercise.limits()) {
    if (budget.metric == "library_calls" && budget.limit > 0) return Maker::library;
  }
  // A library's work is not counted, so it would slip past any limit.
  return exercise.limits().empty() ? Maker::some_own_kernels : Maker::own_kernels;
}

/// What the manifest's reader could not know. A limit on an operand that is not there would always
/// be met.
void expect_to_fit(const Exercise& exercise, const Problem& problem) {
  std::vector<std::string> names;
  for (const Layout& layout : problem.layouts(problem.typical_shape)) names.push_back(layout.name);
  try {
    if (exercise.counted_at != "typical") parse_shape(exercise.counted_at, problem.extents);
    for (const Budget& limit : exercise.limits()) {
      if (!limit.operand.empty()) one_of(limit.operand, "operand", names);
    }
  } catch (const UsageError& error) {
    throw UsageError(
        fmt::format("{}, in the entry for {}: {}",
                    display_path(exercise.file.parent_path().parent_path() / "exercises.yaml"),
                    exercise.file.filename().string(), error.what()));
  }
}

void ask_compiler(const Nvcc& nvcc, const fs::path& file, int target, Evidence& evidence) {
  for (const auto& [name, kernel] : nvcc.compile(file, target).kernels) {
    evidence.resources.registers = std::max(evidence.resources.registers, kernel.registers);
    evidence.resources.stack_bytes = std::max(evidence.resources.stack_bytes, kernel.stack_bytes);
  }
  evidence.fp64_instructions =
      fp64_instructions(nvcc.compile(file, target, {}, Nvcc::Output::ptx).image);
}

}  // namespace

bool is_problem(const std::string& word) {
  return std::ranges::count(Toolchain::get().problems(), word) > 0;
}

CheckResult mark(const Exercise& exercise, const fs::path& file, const CheckOptions& options) {
  const Program program(file, exercise.problem, Backend::emulator, options.limits);
  expect_to_fit(exercise, program.problem());
  CheckResult result = judge(program, file, exercise.problem, options, exercise.needs);
  if (result.verdict != Verdict::pass) return result;
  for (const std::string& more : options.more_cases) {
    CheckResult further = is_problem(more)
                              ? Program(file, more, Backend::emulator, options.limits).check()
                              : program.check(more);
    if (further.verdict != Verdict::pass) return further;
  }
  // A sample takes the blocks to be alike, and an answer's need not be.
  CheckResult counted = program.check(
      exercise.counted_at, {.traced_accesses = std::numeric_limits<std::int64_t>::max()});
  if (counted.verdict != Verdict::pass) return counted;
  result.cases.insert(result.cases.begin(), counted.cases.begin(), counted.cases.end());

  if (const auto fault = wrong_word(exercise, file)) return {.faults = {*fault}};
  if (const auto fault = wrong_origin(program, result.cases, maker_for(exercise)))
    return {.faults = {*fault}};

  const CaseReport& run = result.cases[0];
  Evidence evidence{run.report, program.problem().bytes(run.shape),
                    program.problem().operations(run.shape)};
  std::string source = fmt::format("Budgets are counted by the emulator, at {}.", counted.shape);
  if (needs_nvcc(exercise.limits())) {
    const Nvcc nvcc(Toolchain::get().nvcc());
    try {
      ask_compiler(nvcc, file, exercise.target, evidence);
    } catch (const Error& error) {
      return {.faults = {compile_fault(error.what())}};
    }
    source = fmt::format("Budgets come from nvcc {} for sm_{}, and from the emulator at {}.",
                         nvcc.release(), exercise.target, counted.shape);
  }
  const Auditor auditor(evidence, result.cases);
  if (std::vector<Fault> broken = auditor.broken_rules(exercise.rules); !broken.empty())
    return {.faults = std::move(broken),
            .notes = {fmt::format("Rules are counted by the emulator, at {}.", counted.shape)}};
  result.is_correct = true;
  auditor.hold_to(exercise.budgets, result);
  if (!exercise.budgets.empty()) result.notes.push_back(source);
  return result;
}

CheckResult mark_own_work(const Exercise& exercise, const CheckOptions& options) {
  if (!fs::exists(exercise.file)) {
    throw UsageError(fmt::format("{} is missing. `{} reset {}` brings back its starter.",
                                 display_path(exercise.file), own_command(), exercise.number));
  }
  // Taken first: the file may be saved again while it is being checked.
  const std::string checked = fingerprint(read_file(exercise.file));
  if (checked == exercise.starter) {
    if (is_strict()) return {.faults = {{"not_started", "The exercise has not been started."}}};
    return {.verdict = Verdict::skipped, .notes = {"Not started."}};
  }
  CheckResult result = mark(exercise, exercise.file, options);
  ExerciseProgress(exercise).note_verdict(checked, result.verdict == Verdict::pass);
  return result;
}

std::string marking_text(const Exercise& exercise, const CheckResult& result) {
  std::string text = headline(result, exercise.label()) + details_text(result);
  if (!result.budgets.rows.empty()) text += "\n" + result.budgets.text();
  if (result.verdict == Verdict::pass) text += "\n" + wrap(exercise.explanation);
  return text;
}

std::string follow_up_text(const Exercise& exercise, const CheckResult& result) {
  const std::string self = own_command();
  switch (result.verdict) {
    case Verdict::pass: return next_step_text();
    case Verdict::skipped:
      return fmt::format(
          "{}\n  edit                   {}\n  see how it fails now   {} check {} --anyway\n",
          exercise.title, display_path(exercise.file), self, exercise.number);
    case Verdict::fail: break;
  }
  const std::string look =
      result.is_correct
          ? fmt::format("  see each line's cost  {} explain {} --draw\n", self, exercise.number)
          : "";
  return fmt::format("{}  get a hint            {} hint {}\n", look, self, exercise.number);
}

}  // namespace warpbook
