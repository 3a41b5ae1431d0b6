#pragma once

#include <map>
#include <string>
#include <vector>

#include "tests/support/programs.h"

namespace warpbook::term {

/// One upload, by one of thirty made-up students.
struct Upload {
  int student;
  int day;  ///< Counted from the deadline's.
  std::map<std::string, std::string> files;
};

inline constexpr int class_size = 30;

std::string name_of(int student);
std::string roster_text();

/// The bytes of a zip that holds these.
std::string zipped(const std::map<std::string, std::string>& files);

/// Writes the uploads as that system delivers them, and returns the arguments that grade them. The
/// deadline is 17:00 on that day of January 2027.
std::vector<std::string> deliver(const std::string& layout, const std::vector<Upload>& uploads,
                                 int due_day, const fs::path& folder);

}  // namespace warpbook::term
