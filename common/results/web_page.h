/// @file
/// The comparison as one HTML file, with no script and nothing to fetch.
#pragma once

#include "common/results/panel.h"

namespace warpbook {

/// The first line of every such page.
inline constexpr std::string_view web_page_mark =
    "<!DOCTYPE html><!-- Made by warpbook compare. -->";

std::string web_page(const std::vector<Panel>& panels);

}  // namespace warpbook
