/// @file
/// Changing Markdown pages without touching the code that they show.
#pragma once

#include <functional>
#include <optional>
#include <string>

namespace warpbook {

/// Passes each line outside fenced code through `change`, which may drop it.
std::string change_prose(
    const std::string& page,
    const std::function<std::optional<std::string>(const std::string&)>& change);

struct Link {
  std::string words;
  std::string path;    ///< Relative to the page. Empty for a place on the same page.
  std::string anchor;  ///< Without its hash sign.
  bool is_image;
  std::string markdown;  ///< As it was written.
};

/// Replaces each link or image that leads to another file of the project, or to a heading.
std::string change_links(const std::string& prose,
                         const std::function<std::string(const Link&)>& change);

}  // namespace warpbook
