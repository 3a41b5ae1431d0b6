/// @file
/// How each course system names what it delivers.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/classroom/hand_ins.h"

namespace warpbook {

/// What a file's path says.
struct Label {
  std::string id;  ///< The same for all of one hand-in's files.
  std::vector<Person> people;
  std::string own_path;  ///< Empty for a file that the system added.
  std::optional<Time> time{};
  bool is_marked_late = false;
  Time order = 0;  ///< If the name says better than the file's date which copy is newer.
};

struct Naming {
  std::string title;
  std::function<std::optional<Label>(const std::string& path)> label;
};

/// For one of `layout_names`. Some need other files of the download to read a path.
Naming naming_of(const std::string& layout, const std::vector<HandedFile>& files);

}  // namespace warpbook
