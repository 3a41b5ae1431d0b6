#include "common/course/marking.h"

#include <fmt/core.h>

#include <cstdlib>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/course/course.h"

namespace warpbook {
namespace {

bool is_strict() {
  const char* const value = std::getenv("WARPBOOK_STRICT");
  return value != nullptr && std::string_view(value) == "1";
}

}  // namespace

Marking mark(const Exercise& exercise, const fs::path& file, const CheckOptions& options) {
  const Program program(file, exercise.problem, Backend::emulator, options.limits);
  Marking marking{judge(program, file, exercise.problem, options)};
  if (marking.verdict.result != Verdict::Result::pass) return marking;

  const Verdict counted = program.check("typical");
  if (counted.result != Verdict::Result::pass) return {counted};
  if (counted.report.launches.empty()) {
    return {{.faults = {{"no_kernel",
                         "The output is right, but no kernel made it. Do the work in a kernel."}}}};
  }
  marking.is_correct = true;
  marking.budgets = audit(exercise.budgets, counted.report);
  if (!exercise.budgets.empty())
    marking.verdict.notes.push_back(
        fmt::format("Budgets are counted by the emulator, at {}.", counted.shape));
  marking.verdict.faults = marking.budgets.faults;
  if (!marking.verdict.faults.empty()) marking.verdict.result = Verdict::Result::fail;
  return marking;
}

Marking mark_own_work(const Exercise& exercise, const CheckOptions& options) {
  if (!fs::exists(exercise.file)) {
    throw UsageError(fmt::format("{} is missing. `{} reset {}` brings back its starter.",
                                 display_path(exercise.file), own_command(), exercise.number));
  }
  // Taken first: the file may be saved again while it is being checked.
  const std::string checked = fingerprint(read_file(exercise.file));
  if (checked == exercise.starter) {
    if (is_strict()) return {{.faults = {{"not_started", "The exercise has not been started."}}}};
    return {{.result = Verdict::Result::skipped, .notes = {"Not started."}}};
  }
  Marking marking = mark(exercise, exercise.file, options);
  Record(exercise).note_verdict(checked, marking.verdict.result == Verdict::Result::pass);
  return marking;
}

std::string marking_text(const Exercise& exercise, const Marking& marking) {
  std::string text = headline(marking.verdict, exercise.label()) + details_text(marking.verdict);
  if (!marking.budgets.table.rows.empty()) text += "\n" + marking.budgets.table.text();
  if (marking.verdict.result == Verdict::Result::pass) text += "\n" + wrap(exercise.explanation);
  return text;
}

std::string follow_up_text(const Exercise& exercise, const Marking& marking) {
  const std::string self = own_command();
  switch (marking.verdict.result) {
    case Verdict::Result::pass: return next_step_text();
    case Verdict::Result::skipped:
      return fmt::format(
          "{}\n  edit                   {}\n  see how it fails now   {} check {} --anyway\n",
          exercise.title, display_path(exercise.file), self, exercise.number);
    case Verdict::Result::fail: break;
  }
  const std::string look =
      marking.is_correct
          ? fmt::format("  see each line's cost  {} explain {} --draw\n", self, exercise.number)
          : "";
  return fmt::format("{}  get a hint            {} hint {}\n", look, self, exercise.number);
}

}  // namespace warpbook
