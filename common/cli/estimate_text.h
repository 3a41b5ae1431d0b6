/// @file
/// What `explain` says of estimates.
#pragma once

#include <string>
#include <vector>

#include "common/cuda/card_constants.h"
#include "common/report/report.h"

namespace warpbook {

/// The cards that a report's estimates are for.
struct ChosenCards {
  std::vector<CardConstants> cards;
  bool were_named = false;  ///< If not, each launch gets only a line about the default one.
};

std::string estimate_text(const Launch& launch, const ChosenCards& chosen);

/// The lines that feed an estimate's limiter, with their shares.
std::string feeding_lines_text(const Estimate& estimate);

/// How far the report's estimates can be trusted. Empty if it has none.
std::string trust_text(const Report& report, const ChosenCards& chosen);

}  // namespace warpbook
