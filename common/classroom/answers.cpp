#include "common/classroom/answers.h"

#include <fmt/format.h>

#include <algorithm>
#include <regex>
#include <set>
#include <tuple>

#include "common/base/text.h"
#include "common/checker/compile/tokens.h"
#include "common/classroom/repository.h"
#include "common/workbook/catalogue.h"
#include "common/workbook/starter.h"

namespace warpbook {
namespace {

constexpr std::size_t most_copies = 4;
constexpr std::size_t most_headers = 64;

/// Without what a browser, a course system or Notepad adds: "Tiles (1).h.txt" is "tiles.h".
std::string first_name_of(const fs::path& path) {
  static const std::regex added(R"(( ?\(\d+\)|-\d+|-[0-9a-f-]{36})+(?=\.)|\.txt$)");
  return std::regex_replace(lower_case(path.filename()), added, "");
}

bool has_own_name(const fs::path& path, const Exercise& exercise) {
  return lower_case(path.filename()) == lower_case(exercise.file.filename());
}

/// The exercises that a file could answer: those whose name it has, or else holds the most of.
std::vector<const Exercise*> exercises_named_by(const fs::path& name) {
  if (name.extension() != ".cu" && name.extension() != ".cpp") return {};
  const auto spaced = [](const std::string& text) {
    return " " + join(plain_words(text), " ") + " ";
  };
  std::map<std::size_t, std::vector<const Exercise*>> by_fit;
  for (const Exercise& exercise : all_exercises()) {
    const std::string stem = spaced(exercise.file.stem());
    if (contains(spaced(name.stem()), stem)) by_fit[stem.size()].push_back(&exercise);
    if (spaced(name.stem()) == spaced(exercise.name)) by_fit[0].push_back(&exercise);
  }
  return by_fit.empty() ? std::vector<const Exercise*>() : by_fit.rbegin()->second;
}

/// Of two chapters with such a file, its folder may say which.
std::vector<const Exercise*> exercises_meant_by(const fs::path& path) {
  static std::map<fs::path, std::vector<const Exercise*>> known;  // Each clone has hundreds.
  const auto [entry, is_new] = known.try_emplace(path.filename());
  if (is_new) entry->second = exercises_named_by(first_name_of(path));
  std::vector<const Exercise*> found = entry->second;
  const auto lies_elsewhere = [&](const Exercise* one) {
    return !contains(path.string(), one->chapter + "/");
  };
  if (!std::ranges::all_of(found, lies_elsewhere)) std::erase_if(found, lies_elsewhere);
  return found;
}

class Finder {
 public:
  Finder(const HandIn& hand_in, std::optional<Time> cutoff, Notices& notices)
      : hand_in_(hand_in), cutoff_(cutoff), notices_(notices) {
    for (const Attempt& attempt : hand_in.attempts) add_files(attempt);
  }

  Handed answer_to(const Exercise& exercise) {
    Handed handed{.remark = fmt::format("There is no ordinary file called {}.",
                                        exercise.file.filename().string())};
    const Attempt* attempt = nullptr;
    std::set<std::string> seen;
    for (const Candidate& candidate : ranked_for(exercise)) {
      const HandedFile& file = *candidate.file;
      if (!file.obstacle.empty()) {
        handed.remark +=
            fmt::format(" {} could not be used: {}.", printable(file.path), file.obstacle);
        continue;
      }
      const std::string text = file.text();
      if (is_untouched(exercise, text)) {
        if (handed.copies.empty()) handed = {.copies = {{file.path, text}}, .is_untouched = true};
        continue;
      }
      if (attempt == nullptr) {
        attempt = candidate.attempt;
        const std::optional<Version> version = last_version(hand_in_.folder, file.path);
        handed = {.time = version ? version->time : attempt->time,
                  .is_marked_late = hand_in_.is_marked_late};
        if (version && cutoff_ && version->time >= *cutoff_)
          return as_it_was_in_time(exercise, file.path);
      }
      // Handing the same answer in again does not make it any later.
      if (candidate.attempt != attempt && text == handed.copies[0].text)
        handed.time = candidate.attempt->time;
      if (candidate.attempt != attempt || !seen.insert(fingerprint(text)).second) continue;
      if (seen.size() > most_copies) {
        notice(file.path, fmt::format("is not graded, since {} has {} newer copies",
                                      exercise.number, most_copies));
        continue;
      }
      handed.copies.push_back({file.path, text, headers_of(text, [&](const fs::path& path) {
                                 return header_at(fs::path(file.path).parent_path() / path);
                               })});
    }
    mention_guesses(exercise, handed);
    return handed;
  }

  /// Once every answer has been looked for.
  void mention_the_rest() {
    for (const Candidate& candidate : candidates_) {
      const HandedFile& file = *candidate.file;
      if (candidate.is_workbooks || included_.contains(&file)) continue;
      if (!file.obstacle.empty()) {
        notice(file.path, "is not graded, since " + file.obstacle);
      } else if (candidate.exercises.empty()) {
        notice(file.path, "is not graded, since it has no exercise's name");
      }
    }
  }

 private:
  struct Candidate {
    const Attempt* attempt;
    const HandedFile* file;
    bool is_workbooks;  ///< It lies in a checkout, where a student has no reason to write.
    std::vector<const Exercise*> exercises;
  };

  void notice(const std::string& path, const std::string& words) {
    notices_.push_back(printable(fmt::format("{}: {} {}.", hand_in_.person.name, path, words)));
  }

  /// A commit that is too late to earn anything must not spoil the work that was in time.
  Handed as_it_was_in_time(const Exercise& exercise, const std::string& path) {
    const std::optional<Version> version = last_version(hand_in_.folder, path, cutoff_);
    const std::optional<std::string> text =
        version ? text_in(hand_in_.folder, *version, path) : std::nullopt;
    notice(path,
           text ? "changed too late, so its version of " + time_text(version->time) + " is graded"
                : "is not graded, since it was committed too late");
    if (!text) return {.remark = printable(path) + " was committed too late."};
    const auto find = [&](const fs::path& header) -> std::optional<std::string> {
      const fs::path file = fs::path(path).parent_path() / header;
      const std::optional<Version> own =
          last_version(hand_in_.folder, file.lexically_normal(), cutoff_);
      return own ? text_in(hand_in_.folder, *own, file) : std::nullopt;
    };
    const bool is_starter = is_untouched(exercise, *text);
    return {.copies = {{path, *text, headers_of(*text, find)}},
            .is_untouched = is_starter,
            .time = is_starter ? std::nullopt : std::optional(version->time)};
  }

  void add_files(const Attempt& attempt) {
    // A clone of the whole workbook has tests/, and our own answers in it. A handout has neither.
    std::set<std::string> checkouts;
    std::set<std::string> whole_clones;
    for (const HandedFile& file : attempt.files) {
      for (const auto& [sign, roots] : {std::pair{"common/cmake/Chapter.cmake", &checkouts},
                                        {"tests/CMakeLists.txt", &whole_clones}}) {
        if (file.path.ends_with(sign)) roots->insert(file.path.substr(0, file.path.rfind(sign)));
      }
    }
    for (const HandedFile& file : attempt.files) {
      bool is_workbooks = false;
      bool is_published = false;
      for (const std::string& root : checkouts) {
        if (!file.path.starts_with(root)) continue;
        const std::string rest = file.path.substr(root.size());
        is_published |= whole_clones.contains(root) &&
                        (rest.starts_with("solutions/") || rest.starts_with("tests/"));
        is_workbooks |= rest.starts_with("common/") || rest.starts_with("docs/") ||
                        (rest.starts_with("chapters/") ? !contains(rest, "/exercises/")
                                                       : !contains(rest, ".cu"));
      }
      if (!is_published)
        candidates_.push_back({&attempt, &file, is_workbooks, exercises_meant_by(file.path)});
    }
  }

  /// The newest attempt, then the exercise's own name, then its own place, then the newest file.
  [[nodiscard]] std::vector<Candidate> ranked_for(const Exercise& exercise) const {
    std::vector<Candidate> found = candidates_;
    std::erase_if(found, [&](const Candidate& candidate) {
      return std::ranges::count(candidate.exercises, exercise.number, &Exercise::number) == 0 ||
             (candidate.is_workbooks && (!has_own_name(candidate.file->path, exercise) ||
                                         contains(candidate.file->path, "/steps/")));
    });
    std::ranges::stable_sort(found, {}, [&](const Candidate& candidate) {
      const std::string& path = candidate.file->path;
      return std::tuple(candidate.attempt, !has_own_name(path, exercise),
                        !contains(path, exercise.chapter + "/exercises/"),
                        -candidate.file->modified);
    });
    return found;
  }

  /// The file at that path or, since an upload loses folders and changes names, the newest of that
  /// name.
  std::optional<std::string> header_at(const fs::path& path) {
    const HandedFile* best = nullptr;
    const auto rank = [&](const HandedFile* file) {
      return std::pair(file->path == path.lexically_normal(), file->modified);
    };
    const Attempt* attempt = nullptr;
    for (const Candidate& candidate : candidates_) {
      const HandedFile* const file = candidate.file;
      if (best != nullptr && candidate.attempt != attempt) break;
      if (!file->obstacle.empty() ||
          (candidate.is_workbooks ? !rank(file).first
                                  : first_name_of(file->path) != first_name_of(path)))
        continue;
      if (best == nullptr || rank(best) < rank(file)) best = file;
      attempt = candidate.attempt;
    }
    if (best == nullptr) return std::nullopt;
    included_.insert(best);
    return best->text();
  }

  void mention_guesses(const Exercise& exercise, const Handed& handed) {
    if (handed.is_untouched || handed.copies.empty()) return;
    std::vector<std::string> paths;
    paths.reserve(handed.copies.size());
    for (const Copy& copy : handed.copies) paths.push_back(copy.path);
    if (paths.size() > 1) {
      notice(join(paths, " and "),
             fmt::format("differ, and the best counts for {}", exercise.number));
    } else if (!has_own_name(paths[0], exercise) || contains("/" + paths[0], "/solutions/")) {
      notice(paths[0], "is taken for " + exercise.number);
    }
  }

  const HandIn& hand_in_;
  std::optional<Time> cutoff_;
  Notices& notices_;
  std::vector<Candidate> candidates_;
  std::set<const HandedFile*> included_;
};

}  // namespace

std::map<fs::path, std::string> headers_of(
    const std::string& text,
    const std::function<std::optional<std::string>(const fs::path&)>& find) {
  std::map<fs::path, std::string> headers;
  for (std::vector<std::pair<fs::path, std::string>> left{{"", text}}; !left.empty();) {
    const auto [folder, source] = left.back();
    left.pop_back();
    const Tokens tokens(source);
    for (int index = 0; index < tokens.size() && headers.size() < most_headers; ++index) {
      const std::string_view name = tokens[index + 2].text;
      if (!tokens.is(index, "#") || !tokens.is(index + 1, "include") || !name.starts_with('"'))
        continue;
      const fs::path path = (folder / name.substr(1, name.size() - 2)).lexically_normal();
      if (path.is_absolute() || !path.has_filename() || headers.contains(path)) continue;
      if (const std::optional<std::string> found = find(path))
        left.emplace_back(path.parent_path(), headers[path] = *found);
    }
  }
  return headers;
}

std::map<std::string, Handed> find_answers(const HandIn& hand_in,
                                           const std::vector<Exercise>& exercises,
                                           std::optional<Time> cutoff, Notices& notices) {
  Finder finder(hand_in, cutoff, notices);
  std::map<std::string, Handed> answers;
  for (const Exercise& exercise : exercises) answers[exercise.number] = finder.answer_to(exercise);
  finder.mention_the_rest();
  return answers;
}

}  // namespace warpbook
