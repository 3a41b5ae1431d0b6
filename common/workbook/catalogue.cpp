#include "common/workbook/catalogue.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "common/base/command_line.h"
#include "common/base/error.h"
#include "common/base/text.h"
#include "common/checker/compile/toolchain.h"
#include "common/workbook/numbering.h"

namespace warpbook {
namespace {

bool is_called(const Exercise& exercise, const std::string& word) {
  std::error_code ignored;
  return word == exercise.number || word == "0" + exercise.number || word == exercise.name ||
         word == exercise.file.stem() || word == exercise.file.filename() ||
         fs::equivalent(word, exercise.file, ignored) ||
         fs::absolute(word).lexically_normal() == exercise.file;
}

const Exercise* lookup(const std::string& word) {
  std::vector<const Exercise*> found;
  for (const Exercise& exercise : all_exercises()) {
    if (is_called(exercise, word)) found.push_back(&exercise);
  }
  const auto gives_way = [](const Exercise* exercise) {
    return is_shipped(exercise->file.parent_path().parent_path());
  };
  if (!std::all_of(found.begin(), found.end(), gives_way)) std::erase_if(found, gives_way);
  if (found.size() > 1) {
    throw UsageError(fmt::format("'{}' could be {} or {}. Give its number.", word, found[0]->number,
                                 found[1]->number));
  }
  return found.empty() ? nullptr : found[0];
}

}  // namespace

const std::vector<Exercise>& all_exercises() {
  static const std::vector<Exercise> exercises = [] {
    const Toolchain& tools = Toolchain::get();
    std::vector<Exercise> all;
    for (const fs::path& chapter : chapter_folders()) {
      if (!fs::exists(chapter / "exercises.yaml")) continue;
      const std::vector<Exercise> more =
          read_manifest(chapter / "exercises.yaml", tools.problems());
      all.insert(all.end(), more.begin(), more.end());
    }
    return all;
  }();
  return exercises;
}

void expect_exercises() {
  if (all_exercises().empty())
    throw UsageError(
        "this installed copy has no exercises. Use the `warpbook` that a checkout builds.");
}

std::vector<std::string> chosen_chapters(const std::string& list) {
  std::map<std::string, std::string> all;
  for (const fs::path& folder : chapter_folders()) {
    if (fs::exists(folder / "README.md") || fs::exists(folder / "exercises.yaml"))
      all[chapter_number(folder)] = folder.filename();
  }
  std::set<std::string> chosen;
  if (list.empty()) {
    for (const auto& [number, name] : all) chosen.insert(name);
    return {chosen.begin(), chosen.end()};
  }
  for (const std::string& range : split(list, ',')) {
    if (all.contains(trim(range))) {
      chosen.insert(all[trim(range)]);
      continue;
    }
    const std::size_t dash = range.find('-');
    const int first = whole_number(trim(range.substr(0, dash)), "a chapter's number", 0, 99);
    const int last = dash == std::string::npos
                         ? first
                         : whole_number(trim(range.substr(dash + 1)),
                                        "the end of a range of chapters", first, 99);
    for (int number = first; number <= last; ++number) {
      const auto chapter = all.find(std::to_string(number));
      if (chapter == all.end()) throw UsageError(fmt::format("there is no chapter {}.", number));
      chosen.insert(chapter->second);
    }
  }
  return {chosen.begin(), chosen.end()};
}

std::vector<Exercise> exercises_of(const std::vector<std::string>& chapters) {
  expect_exercises();
  std::vector<Exercise> exercises = all_exercises();
  std::erase_if(exercises, [&](const Exercise& exercise) {
    return std::count(chapters.begin(), chapters.end(), exercise.chapter) == 0;
  });
  return exercises;
}

std::vector<Exercise> chosen_exercises(const std::string& list, const std::string& without) {
  const auto numbers_in = [](const std::string& words) {
    std::set<std::string> numbers;
    for (const std::string& piece : split(words, ',')) {
      const std::string word = trim(piece);
      if (word.empty()) throw UsageError(fmt::format("'{}' has an empty item.", words));
      if (contains(word, ".") || std::isdigit(static_cast<unsigned char>(word[0])) == 0 ||
          lookup(word) != nullptr) {
        numbers.insert(find_exercise(word).number);
        continue;
      }
      for (const Exercise& exercise : exercises_of(chosen_chapters(word)))
        numbers.insert(exercise.number);
    }
    return numbers;
  };
  expect_exercises();
  std::vector<Exercise> exercises = all_exercises();
  for (const bool is_wanted : {true, false}) {
    const std::string& words = is_wanted ? list : without;
    if (words.empty()) continue;
    const std::set<std::string> numbers = numbers_in(words);
    std::erase_if(exercises, [&](const Exercise& exercise) {
      return numbers.contains(exercise.number) != is_wanted;
    });
  }
  if (exercises.empty()) throw UsageError("that leaves no exercise.");
  return exercises;
}

bool names_several(const std::string& word) {
  const bool is_chapters =
      !word.empty() && word.find_first_not_of("0123456789-") == std::string::npos;
  return !fs::exists(word) && (is_chapters || (contains(word, ",") && !contains(word, "/")));
}

const Exercise& find_exercise(const std::string& word) {
  expect_exercises();
  if (const Exercise* const found = lookup(word)) return *found;
  std::vector<std::string> names;
  for (const Exercise& exercise : all_exercises()) names.push_back(exercise.name);
  throw UsageError(fmt::format("there is no exercise '{}'.{} `{} list` shows them all.", word,
                               suggestion(word, names), own_command()));
}

std::optional<Exercise> exercise_meant_by(const std::string& word) {
  const bool is_file = fs::exists(word);
  if (!is_file && !contains(word, "/") && !word.ends_with(".cu")) return find_exercise(word);
  const Exercise* const found = lookup(word);
  std::error_code ignored;
  if (found == nullptr || (is_file && !fs::equivalent(word, found->file, ignored)))
    return std::nullopt;
  return *found;
}

std::string own_command() { return display_path(own_executable()); }

}  // namespace warpbook
