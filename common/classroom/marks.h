/// @file
/// What grades come to, after adjustments and the late rule.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/classroom/adjustments.h"
#include "common/classroom/gradebook.h"
#include "common/classroom/hand_ins.h"

namespace warpbook {

/// One student's, for one assignment.
struct Mark {
  Record record;
  Adjustment adjustment;
  bool is_on_roster = true;
  double earned = 0;  ///< Before the late rule, and any override of the total.
  double points = 0;
  double possible = 0;  ///< 0 if they are excused.
  int days_late = 0;

  /// Missing, if there is none.
  [[nodiscard]] Grade grade_of(const Exercise& exercise) const;
  [[nodiscard]] double points_of(const Exercise& exercise) const;
  /// The grade's, or "adjusted" or "excused".
  [[nodiscard]] std::string status_of(const Exercise& exercise) const;

  /// Whether there is nothing to go on: no work, and no word from the instructor.
  [[nodiscard]] bool is_blank() const;
  /// "7.2 of 10, 1 day late".
  [[nodiscard]] std::string text() const;
};

std::vector<Mark> marks_of(const Gradebook& gradebook, const Assignment& assignment,
                           const std::vector<Person>& roster, const Adjustments& adjustments);

/// Of each zero, each missing file, each late student, and anyone who is not on the roster.
Notices notices_of(const std::vector<Mark>& marks, const Assignment& assignment);

}  // namespace warpbook
