/// @file
/// All the exercises of the checkout, and how far the learner has come.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/course/exercise.h"

namespace warpbook {

/// In the order of the book.
const std::vector<Exercise>& all_exercises();

/// The folders' names of the chapters in a list such as "1-4,7", or of all for an empty list.
/// Throws UsageError if there is no such chapter.
std::vector<std::string> chosen_chapters(const std::string& list);

/// Throws UsageError if this is an installed copy, which has no exercises.
std::vector<Exercise> exercises_of(const std::vector<std::string>& chapters);

/// By number ("2.3"), name ("rotate") or path. With no word, the next one to work on. Throws
/// UsageError, with a suggestion, if there is none.
const Exercise& find_exercise(const std::string& word);

/// The same, but nothing if the word is the path of some other file.
std::optional<Exercise> exercise_meant_by(const std::string& word);

enum class Standing { not_started, unchecked, failing, passed };

/// What is known of one exercise. It is kept in the build folder, and costs nothing to lose.
class Record {
 public:
  explicit Record(const Exercise& exercise);

  /// A verdict counts only while the file is as it was when that was given.
  [[nodiscard]] Standing standing() const;
  void note_verdict(const std::string& checked_fingerprint, bool passed) const;

  [[nodiscard]] std::size_t hints_seen() const;
  void note_hints_seen(std::size_t count) const;

 private:
  [[nodiscard]] std::string recall(const char* topic) const;

  const Exercise& exercise_;
  fs::path folder_;
};

/// The first that has not passed. Null if all have.
const Exercise* next_exercise();

/// Says which that is, and what to type.
std::string next_step_text();

/// How to run this program from where the user is: "build/bin/warpbook".
std::string own_command();

}  // namespace warpbook
