/// @file
/// What the command line asked of a chapter.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/cuda/card_constants.h"
#include "common/verify/problem.h"

namespace warpbook {

struct Chapter;

struct Settings {
  std::string backend;  ///< "gpu", "emulator", or empty for whichever there is.
  std::optional<int> device;
  std::optional<Shape> size;
  std::vector<std::string> steps;     ///< Empty for all.
  std::vector<std::string> sections;  ///< Never empty.
  int samples = 20;
  std::string svg_folder;
  std::string markdown_folder;
  std::string recorded;     ///< A file whose times stand in for a GPU's.
  std::string counts_file;  ///< Where a twin leaves its counts for the GPU build that asked.
  std::map<std::string, std::string> flags;  ///< The chapter's own.
  std::vector<std::string> benchmark_flags;
  std::vector<std::string> card_names;         ///< As they were given.
  std::vector<CardConstants> cards;            ///< Tables gain an estimated time for each.
  std::optional<CardConstants> emulated_card;  ///< Whose limits the emulator takes on.
  /// Where `warpbook compare` wants estimates left, and of which trials.
  std::string estimates_file;
  std::vector<std::string> estimated_trials;

  /// Whether another program has asked for counts or estimates, and for nothing else.
  [[nodiscard]] bool serves_another() const {
    return !counts_file.empty() || !estimates_file.empty();
  }
};

/// Nothing if it has printed the help. Throws UsageError.
std::optional<Settings> parse_settings(const Chapter& chapter, int argc, char** argv);

}  // namespace warpbook
