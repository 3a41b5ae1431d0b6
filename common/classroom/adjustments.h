/// @file
/// The instructor's own word on marks and deadlines. Warpbook only ever reads it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/classroom/course.h"
#include "common/classroom/names.h"
#include "common/classroom/sheet.h"

namespace warpbook {

/// Points that stand in place of the grader's.
struct Override {
  double points = 0;
  bool is_excused = false;  ///< It counts for nothing, and against nothing.
};

/// For one student and one assignment.
struct Adjustment {
  std::map<std::string, Override> exercises{};
  std::optional<Override> total{};  ///< No late rule applies to this.
  int extra_days = 0;
  std::optional<int> days_late{};
  std::vector<std::string> notes{};
};

class Adjustments {
 public:
  /// Writes one with only a header, if there is none. `course` has no assignments if there is none.
  Adjustments(const fs::path& file, const Course& course);

  /// One for each person. Throws UsageError, with the line, for a row that fits no one or several.
  [[nodiscard]] std::vector<Adjustment> of(const Assignment& assignment,
                                           const std::vector<Person>& people) const;

 private:
  [[nodiscard]] std::string exercise_in(std::size_t row) const;
  void apply(std::size_t row, const Assignment& assignment, Adjustment& adjustment) const;

  Sheet sheet_;
  std::vector<std::string> assignments_;  ///< Each row's.
};

}  // namespace warpbook
