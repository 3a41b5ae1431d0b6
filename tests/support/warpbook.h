#pragma once

#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <vector>

#include "tests/support/programs.h"

namespace warpbook {

/// What `warpbook ... --json` said, read as any other program would read it.
struct Answer {
  int status;
  nlohmann::json json;

  [[nodiscard]] std::vector<std::string> kinds() const;
  /// All the words of all the faults.
  [[nodiscard]] std::string words() const { return json.at("faults").dump(); }
  /// The lines that the faults point at.
  [[nodiscard]] std::set<int> lines() const;
};

Answer ask_warpbook(std::vector<std::string> arguments);

/// Saves `source` under an awkward name, and gives it to a verb.
Answer ask_about(const std::string& verb, const std::string& source,
                 const std::vector<std::string>& flags = {});

/// The numbers of the lines that hold `mark`.
std::set<int> lines_with(const std::string& source, const std::string& mark);

}  // namespace warpbook
