/// @file
/// A course file: assignments, with their exercises, weights, deadlines and late rule.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/classroom/dates.h"
#include "common/workbook/exercise.h"

namespace warpbook {

/// Rises when a reader of the old format could misread the new one.
inline constexpr int course_format = 1;

struct LateRule {
  double percent_per_day = 0;
  std::optional<int> most_days{};  ///< Later work earns nothing.
  int grace_minutes = 0;

  /// What is left of each point.
  [[nodiscard]] double share_after(int days) const;
};

struct Assignment {
  std::string name;  ///< Empty if there is no course.
  std::vector<Exercise> exercises;
  std::string title{};
  std::string column{};  ///< Its name in Canvas's gradebook.
  int week = 1;
  double weight = 1;
  std::optional<Time> due{};
  LateRule late{};
  /// By the exercise's number: sizes, or names of problems, that an answer must pass too.
  std::map<std::string, std::vector<std::string>> hidden_cases{};

  /// A day that has begun counts as a whole one. The deadline's own minute is in time.
  [[nodiscard]] int days_late(Time handed_in) const;

  /// From when work earns nothing, if ever.
  [[nodiscard]] std::optional<Time> cutoff(int extra_days) const;
};

struct Course {
  /// Throws UsageError, with the file and the line. It also makes the course's time zone ours.
  static Course read(const fs::path& file);

  /// It reads only the weeks, so the file may name exercises that are gone.
  static int last_week_of(const fs::path& file);

  std::string title{};
  std::string time_zone{};
  fs::path roster{};
  std::vector<Assignment> assignments{};

  /// Throws UsageError, with the names that there are.
  [[nodiscard]] const Assignment& assignment(const std::string& name) const;

  /// The folders' names of the chapters that its exercises are in.
  [[nodiscard]] std::vector<std::string> chapters() const;

  /// As a course file, with no roster.
  [[nodiscard]] std::string text() const;
};

}  // namespace warpbook
