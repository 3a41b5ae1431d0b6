/// @file
/// The flags that say which exercises a verb is about.
#pragma once

#include <string>
#include <utility>

#include "common/base/command_line.h"
#include "common/classroom/course.h"

namespace warpbook {

struct CourseFlags {
  std::string file;
  std::string assignment;
  std::string exercises;
  std::string without;

  void add_to(CommandLine& line);

  /// With no file, the course has no assignments, and this one has no name. Throws UsageError.
  [[nodiscard]] std::pair<Course, Assignment> read() const;
};

/// The course file that a handout has. Empty if there is none.
std::string handed_out_course();

}  // namespace warpbook
