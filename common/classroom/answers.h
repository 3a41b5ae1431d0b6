/// @file
/// Finding the answer to each exercise among one student's files.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/classroom/hand_ins.h"
#include "common/workbook/exercise.h"

namespace warpbook {

/// One file that may be the answer.
struct Copy {
  std::string path;
  std::string text;
  /// The student's own files that it includes, by their paths from it.
  std::map<fs::path, std::string> headers{};
};

/// Those of an answer, and theirs in turn. `find` gives the text at a path from the answer.
std::map<fs::path, std::string> headers_of(
    const std::string& text,
    const std::function<std::optional<std::string>(const fs::path&)>& find);

/// What a student handed in for one exercise.
struct Handed {
  std::vector<Copy> copies{};  ///< Those that differ, the likeliest first.
  std::string remark{};        ///< Why there is none.
  bool is_untouched = false;   ///< Then the only one is the starter.
  std::optional<Time> time{};
  bool is_marked_late = false;
};

/// By the exercise's number. Commits from `cutoff` on are passed over. Adds notices of the files
/// that it guessed at, or could not place.
std::map<std::string, Handed> find_answers(const HandIn& hand_in,
                                           const std::vector<Exercise>& exercises,
                                           std::optional<Time> cutoff, Notices& notices);

}  // namespace warpbook
