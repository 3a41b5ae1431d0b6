/// @file
/// All the exercises of the checkout.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/workbook/exercise.h"

namespace warpbook {

/// In the order of the book.
const std::vector<Exercise>& all_exercises();

/// Throws UsageError if this is an installed copy, which has no exercises.
void expect_exercises();

/// The folders' names of the chapters in a list such as "1-4,7", or of all for an empty list.
/// Throws UsageError if there is no such chapter.
std::vector<std::string> chosen_chapters(const std::string& list);

std::vector<Exercise> exercises_of(const std::vector<std::string>& chapters);

/// Those in a list of chapters and exercises, such as "1-4,7.2", or all for an empty list, less
/// those in a second such list. Throws UsageError if that leaves none.
std::vector<Exercise> chosen_exercises(const std::string& list, const std::string& without = "");

/// Whether a word is such a list, and not one exercise or a file.
bool names_several(const std::string& word);

/// By number ("2.3"), name ("rotate") or path. Throws UsageError, with a suggestion, if there is
/// none.
const Exercise& find_exercise(const std::string& word);

/// The same, but nothing if the word is the path of some other file.
std::optional<Exercise> exercise_meant_by(const std::string& word);

/// How to run this program from where the user is: "build/bin/warpbook".
std::string own_command();

}  // namespace warpbook
