/// @file
/// Card files: those that come with Warpbook, and a class's own.
#pragma once

#include <string>
#include <vector>

#include "common/cuda/card_constants.h"

namespace warpbook {

/// Rises when a reader of the old format could misread the new one.
inline constexpr int card_format = 1;
inline constexpr const char* default_card = "h100";

std::vector<std::string> known_cards();

/// Takes a known card's name, or a file's path. Throws UsageError, with the known names or with the
/// field that is wrong.
CardConstants find_card(const std::string& name_or_path);

/// The same for several, each once. With none, it gives the default card. "all" is every known one.
std::vector<CardConstants> find_cards(const std::vector<std::string>& names_or_paths);

std::string card_file_text(const CardConstants& card);

/// Sentences that say how far estimates for these cards have been from measured times.
std::string known_errors_text(const std::vector<CardConstants>& cards);

}  // namespace warpbook
