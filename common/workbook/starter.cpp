#include "common/workbook/starter.h"

#include <fmt/format.h>

#include <map>

#include "common/base/error.h"
#include "common/base/process.h"
#include "common/base/text.h"
#include "common/checker/compile/tokens.h"

namespace warpbook {
namespace {

/// Work may have been committed since, so this looks back for the fingerprint.
std::string starter_from_history(const Exercise& exercise) {
  const auto git = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"git", "-C", exercise.file.parent_path().parent_path()});
    return run({words});
  };
  const auto refusal = [&](const std::string& reason) {
    return UsageError(fmt::format(
        "the starter of {} is needed. It comes from git's history, and {}. Your file is untouched.",
        exercise.label(), reason));
  };
  const std::string path = fs::path("./exercises") / exercise.file.filename();
  const Finished log = git({"log", "--all", "--full-history", "--format=%H", "--", path});
  if (!log.succeeded()) throw refusal("git says: " + trim(log.output));
  for (const std::string& commit : split_lines(log.output)) {
    const Finished shown = git({"show", fmt::format("{}:{}", commit, path)});
    if (shown.succeeded() && fingerprint(shown.output) == exercise.starter) return shown.output;
  }
  throw refusal("no commit here holds it");
}

std::vector<std::string_view> words_of(std::string_view source) {
  const Tokens tokens(without_bom(source));
  std::vector<std::string_view> words(tokens.size());
  for (int index = 0; index < tokens.size(); ++index) words[index] = tokens[index].text;
  return words;
}

}  // namespace

const std::string& starter_of(const Exercise& exercise) {
  static std::map<fs::path, std::string> known;
  if (!known.contains(exercise.file)) {
    const std::string own = fs::exists(exercise.file) ? read_file(exercise.file) : "";
    const std::string starter =
        fingerprint(own) == exercise.starter ? own : starter_from_history(exercise);
    known[exercise.file] = starter;
  }
  return known[exercise.file];
}

bool is_untouched(const Exercise& exercise, const std::string& text) {
  return words_of(starter_of(exercise)) == words_of(text);
}

}  // namespace warpbook
