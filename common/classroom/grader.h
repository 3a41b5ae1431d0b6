/// @file
/// Grades students, several at a time, and keeps each grade as soon as it is known.
#pragma once

#include <optional>
#include <vector>

#include "common/classroom/sandbox.h"
#include "common/classroom/students.h"

namespace warpbook {

struct GradingRules {
  const Assignment& assignment;
  Limits limits;
  Isolation isolation = Isolation::sealed;
  std::vector<fs::path> secret_folders{};  ///< Hidden even if they lie among the system's.
  std::optional<Time> deadline{};          ///< No check starts that might run past it.
};

class Grader {
 public:
  Grader(GradingRules rules, const Gradebook& gradebook);

  /// Checks only the answers that have not been checked in just this way before.
  void grade(const std::vector<Student>& students, int most_workers) const;

  [[nodiscard]] bool has_graded(const Student& student) const;

 private:
  [[nodiscard]] std::string basis_of(const Exercise& exercise, const Copy& copy) const;
  [[nodiscard]] std::string basis_of(const Exercise& exercise, const Handed& handed) const;
  [[nodiscard]] Grade check(const Exercise& exercise, const Copy& copy, const Sandbox& sandbox,
                            int core) const;
  int grade_one(const Student& student, const std::function<const Sandbox&()>& sandbox,
                int core) const;

  GradingRules rules_;
  const Gradebook& gradebook_;
  std::map<std::string, std::string> checks_;  ///< A fingerprint of what judges each exercise.
};

}  // namespace warpbook
