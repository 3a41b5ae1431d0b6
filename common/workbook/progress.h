/// @file
/// How far the learner has come.
#pragma once

#include <string>

#include "common/workbook/exercise.h"

namespace warpbook {

enum class Stage { not_started, unchecked, failing, passed };

/// What is known of one exercise. It is kept in the build folder, and costs nothing to lose.
class ExerciseProgress {
 public:
  explicit ExerciseProgress(const Exercise& exercise);

  /// A verdict counts only while the file and its limits are as they were when that was given.
  [[nodiscard]] Stage stage() const;
  void note_verdict(const std::string& checked_fingerprint, bool passed) const;

  [[nodiscard]] std::size_t hints_seen() const;
  void note_hints_seen(std::size_t count) const;

 private:
  [[nodiscard]] std::string recall(const char* topic) const;
  [[nodiscard]] std::string with_limits(std::string checked_fingerprint) const;

  const Exercise& exercise_;
  fs::path folder_;
};

/// The first that has not passed. Null if all have.
const Exercise* next_exercise();

/// Says which that is, and what to type.
std::string next_step_text();

/// The exercise that the word names, or with no word the next one. Throws UsageError.
const Exercise& named_or_next_exercise(const std::string& word);

}  // namespace warpbook
