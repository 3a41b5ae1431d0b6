/// @file
/// Whose each file of a download is.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/classroom/download.h"
#include "common/classroom/names.h"

namespace warpbook {

struct Attempt {
  std::optional<Time> time{};
  std::vector<HandedFile> files{};  ///< Under the student's own names for them.
};

struct HandIn {
  Person person;
  bool is_marked_late = false;      ///< Canvas says so, but not by how much.
  std::vector<Attempt> attempts{};  ///< The newest first.
  fs::path folder{};                ///< If it has one of its own, which may be a git repository.
};

/// Sentences on what the instructor should look at.
using Notices = std::vector<std::string>;

struct Delivery {
  std::string layout;  ///< "Canvas's layout", and the folder that it lay in.
  bool marks_late_work = false;
  std::vector<HandIn> hand_ins{};
  Notices notices{};
};

inline const std::vector<std::string> layout_names{"canvas", "moodle", "blackboard", "gradescope",
                                                   "folders"};

/// With no `layout`, it goes by the names. Throws UsageError if it finds no student, or what looks
/// like the work of only one.
Delivery sort_out(const fs::path& download, std::vector<HandedFile> files,
                  const std::string& layout);

}  // namespace warpbook
