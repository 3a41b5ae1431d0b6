/// @file
/// Files that do the same job, and which of them would be faster.
#pragma once

#include "common/checker/program.h"
#include "common/cli/estimate_text.h"
#include "common/report/json.h"

namespace warpbook {

/// The files of each program. If all are .cu files that define this function, each is a program of
/// its own. Otherwise they are parts of one.
std::vector<std::vector<std::string>> programs_among(const std::vector<std::string>& files,
                                                     std::string_view function);

struct Rival {
  std::string file;
  ProgramResult run;
};

/// For each card, which is fastest and why.
std::string race_text(const std::vector<Rival>& rivals, const ChosenCards& chosen);
Json race_json(const std::vector<Rival>& rivals, const ChosenCards& chosen);

}  // namespace warpbook
