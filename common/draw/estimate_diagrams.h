/// @file
/// Pictures of a launch's estimates.
#pragma once

#include <optional>

#include "common/cuda/card_constants.h"
#include "common/draw/chart.h"
#include "common/report/report.h"

namespace warpbook {

/// The limits that matter on any of these cards, in the order of Limit.
std::vector<Limit> limits_to_show(const std::vector<Estimate>& estimates);

/// A bar for each limit, in a group for each card.
struct LimitBars {
  const Launch& launch;

  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::string svg() const;
};

/// `cards` are those of the launch's estimates. Nothing if it does no floating-point arithmetic, or
/// moves nothing to or from DRAM.
std::optional<Chart> roofline_of(const Launch& launch, const std::vector<CardConstants>& cards);

}  // namespace warpbook
