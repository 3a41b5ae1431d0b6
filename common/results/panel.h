/// @file
/// One comparison between cards, as a chapter's `compare.yaml` asks for it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/draw/chart.h"
#include "common/draw/table.h"
#include "common/results/card.h"

namespace warpbook {

struct Panel {
  struct Cell {
    std::string text;
    std::optional<double> bar{};  ///< Its length, from 0 to 1.
    bool is_estimated = false;
  };
  struct Line {
    std::string label;
    std::vector<Cell> cells{};
    bool is_published = false;  ///< Nobody measured it.
  };

  std::string title;
  std::string note{};
  Row header{};
  std::vector<Line> lines{};
  std::vector<Chart> charts{};

  [[nodiscard]] Table table() const;
};

/// Which cards these are, and where their figures come from.
Panel sources_panel(const std::vector<Card>& cards);

/// The trials that its ladders show.
std::vector<std::string> ladder_trials(const fs::path& compare_yaml);

/// Only ladders show estimated cards. It leaves out panels that no card has figures for. Throws
/// UsageError for a mistake in the file.
std::vector<Panel> panels_from(const fs::path& compare_yaml, const std::vector<Card>& cards);

}  // namespace warpbook
