/// @file
/// Grades students, several at a time, and keeps each grade as soon as it is known.
#pragma once

#include <vector>

#include "common/classroom/gradebook.h"
#include "common/classroom/sandbox.h"

namespace warpbook {

struct GradingRules {
  std::vector<Exercise> exercises;
  Limits limits;
  bool is_sandboxed = true;
  std::vector<fs::path> secret_folders{};  ///< Hidden even if they lie among the system's.
};

class Grader {
 public:
  Grader(GradingRules rules, const Gradebook& gradebook);

  /// Checks only the answers that have no grade yet, or whose grade no longer holds.
  void grade(const std::vector<Student>& students, int most_workers) const;

  [[nodiscard]] bool has_graded(const Student& student) const;

 private:
  [[nodiscard]] std::string basis_of(const Exercise& exercise, const Handed& handed) const;
  int grade_one(const Student& student, const Sandbox& sandbox, int core) const;

  GradingRules rules_;
  const Gradebook& gradebook_;
  std::map<std::string, std::string> checks_;  ///< A fingerprint of what judges each exercise.
};

}  // namespace warpbook
