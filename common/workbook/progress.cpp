#include "common/workbook/progress.h"

#include <fmt/format.h>

#include "common/base/error.h"
#include "common/checker/compile/toolchain.h"
#include "common/workbook/catalogue.h"

namespace warpbook {

ExerciseProgress::ExerciseProgress(const Exercise& exercise)
    : exercise_(exercise),
      folder_(Toolchain::get().libraries.parent_path() / "progress" / exercise.chapter /
              exercise.name) {}

std::string ExerciseProgress::recall(const char* topic) const {
  return fs::exists(folder_ / topic) ? read_file(folder_ / topic) : "";
}

std::string ExerciseProgress::with_limits(std::string checked_fingerprint) const {
  for (const Budget& limit : exercise_.limits())
    checked_fingerprint += fmt::format(" {} {} {}", limit.metric, limit.operand, limit.limit);
  return checked_fingerprint;
}

Stage ExerciseProgress::stage() const {
  if (!fs::exists(exercise_.file)) return Stage::failing;
  const std::string now = fingerprint(read_file(exercise_.file));
  if (now == exercise_.starter) return Stage::not_started;
  if (with_limits(now) == recall("passed")) return Stage::passed;
  return with_limits(now) == recall("failed") ? Stage::failing : Stage::unchecked;
}

void ExerciseProgress::note_verdict(const std::string& checked_fingerprint, bool passed) const {
  write_file(folder_ / (passed ? "passed" : "failed"), with_limits(checked_fingerprint));
  fs::remove(folder_ / (passed ? "failed" : "passed"));
}

std::size_t ExerciseProgress::hints_seen() const {
  return std::strtoul(recall("hints").c_str(), nullptr, 10);
}

void ExerciseProgress::note_hints_seen(std::size_t count) const {
  write_file(folder_ / "hints", std::to_string(count));
}

const Exercise* next_exercise() {
  expect_exercises();
  for (const Exercise& exercise : all_exercises()) {
    if (ExerciseProgress(exercise).stage() != Stage::passed) return &exercise;
  }
  return nullptr;
}

std::string next_step_text() {
  const Exercise* const next = next_exercise();
  if (next == nullptr) return "Every exercise has passed.\n";
  return fmt::format("Next is {}: {}\n  read   {}\n  edit   {}\n  check  {} check {}\n",
                     next->label(), next->title,
                     display_path(next->file.parent_path().parent_path() / "README.md"),
                     display_path(next->file), own_command(), next->number);
}

const Exercise& named_or_next_exercise(const std::string& word) {
  if (!word.empty()) return find_exercise(word);
  if (const Exercise* const next = next_exercise()) return *next;
  throw UsageError("every exercise has passed, so say which one you mean.");
}

}  // namespace warpbook
