/// @file
/// What a chapter's `main` describes. This is the one header that it needs.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "common/chapter/lab.h"

namespace warpbook {

/// One question, and the experiment that answers it.
struct Section {
  std::string name;  ///< For `--section`.
  std::string title;
  std::function<void(Lab&)> run;
  bool has_flag = false;  ///< Whether `--NAME` runs it too.
  /// What `--size` gives here, if not the chapter's own.
  std::vector<std::string> extents{};
};

/// A flag of the chapter's own, which takes a value.
struct Flag {
  std::string name;  ///< Without its dashes.
  std::string help;
  std::string fallback;
  /// Throws UsageError if the value will not do.
  std::function<void(const std::string&)> check;
};

struct Chapter {
  std::string name;  ///< Its folder's.
  std::string title;
  std::vector<std::string> extents;  ///< What `--size` gives.
  std::vector<std::string> steps;    ///< What `--step` chooses from.
  std::vector<Section> sections;     ///< `--tour` runs the first.
  std::vector<Flag> flags{};
  std::size_t main_section = 0;  ///< The one that runs if a size, a step or a flag is given.
};

/// The whole of `main`: reads the flags, picks a back end, and runs the sections.
int run_chapter(const Chapter& chapter, int argc, char** argv);

}  // namespace warpbook
