/// @file
/// The folder of results: a secret seed, and a file for each student.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/base/files.h"
#include "common/classroom/dates.h"
#include "common/classroom/names.h"

namespace warpbook {

/// Rises when a reader of the old format could misread the new one.
inline constexpr int gradebook_format = 1;

struct Grade {
  enum class Status {
    pass,
    over_budget,
    still_slow,  ///< Over budget, where the starter was correct already.
    fail,
    untouched,
    missing,
    skipped,
  };

  Status status = Status::missing;
  std::string feedback{};
  /// A fingerprint of the answer and of all that judged it. While that holds, so does the grade.
  std::string basis{};
  std::string mistake{};  ///< The kind of its first fault.
  std::string message{};  ///< That fault's.
  std::optional<Time> handed_in{};
  bool is_marked_late = false;

  static constexpr int full_points = 2;

  /// One for making an answer correct, and both if it is within any budget too.
  [[nodiscard]] int points() const {
    return status == Status::pass ? full_points : int{status == Status::over_budget};
  }
  [[nodiscard]] bool is_attempted() const {
    return status != Status::untouched && status != Status::missing;
  }

  /// As a gradebook spells it: "over budget".
  [[nodiscard]] const std::string& status_text() const;
};

/// By the exercise's number.
using Grades = std::map<std::string, Grade>;

/// A status that a regrade replaced.
struct Change {
  Time time;
  std::string exercise;
  std::string before;
  std::string after;
};

/// All that is kept of one student.
struct Record {
  std::string key;  ///< Names their files.
  Person person;
  Grades grades{};
  std::vector<Change> changes{};
};

class Gradebook {
 public:
  /// Starts one or opens one. Throws UsageError if the folder holds something else, or another
  /// seed.
  Gradebook(fs::path folder, const std::optional<std::string>& seed);

  static bool is_in(const fs::path& folder) { return fs::exists(folder / "seed.txt"); }

  [[nodiscard]] const fs::path& folder() const { return folder_; }
  [[nodiscard]] const std::string& seed() const { return seed_; }

  /// Empty for a new student. Throws UsageError, naming the file, if it is damaged or newer.
  [[nodiscard]] Record read(const std::string& key) const;
  /// In the order of their keys.
  [[nodiscard]] std::vector<Record> read_all() const;
  void write(const Record& record) const;
  void rename(const std::string& key, const std::string& new_key) const;

  /// What came of a check, by a fingerprint of all that went into it.
  [[nodiscard]] std::optional<Grade> recall(const std::string& check) const;
  void remember(const std::string& check, const Grade& grade) const;

 private:
  fs::path folder_;
  std::string seed_;
};

/// Makes a folder that only its owner can read, and that git ignores.
void make_private_folder(const fs::path& folder);

}  // namespace warpbook
