/// @file
/// Everything that has been recorded on one model of GPU.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/timing/recording.h"

namespace warpbook {

/// A class's files from the same model are pooled: each figure is the median of those that have it.
struct Card {
  std::string name;
  std::vector<Recording> recordings;
  bool is_estimated = false;  ///< Its figures are the model's, and were never recorded.

  /// "teraflops", "gigabytes_per_second", "operations_per_byte", or the name of a counter.
  [[nodiscard]] std::optional<double> figure(const std::string& trial,
                                             const std::string& kind) const;

  /// What follows `prefix` in the names of the trials, or of the remarks, that start with it.
  [[nodiscard]] std::vector<std::string> trials_under(const std::string& prefix) const;
  [[nodiscard]] std::vector<std::string> remarks_under(const std::string& prefix) const;

  /// The distinct values of a field of the context, with commas between them.
  [[nodiscard]] std::string fact(const std::string& key) const;
};

/// In the order of the files. Throws UsageError, naming the file, if one cannot be used.
std::vector<Card> read_cards(const std::vector<fs::path>& files);

}  // namespace warpbook
