/// @file
/// Summaries of repeated measurements.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace warpbook {

/// The value that this share of the samples lie below. There must be at least one.
inline double quantile(std::vector<double> samples, double share) {
  std::sort(samples.begin(), samples.end());
  const double position = share * static_cast<double>(samples.size() - 1);
  const auto below = static_cast<std::size_t>(position);
  return std::lerp(samples[below], samples[std::min(below + 1, samples.size() - 1)],
                   position - static_cast<double>(below));
}

inline double median(const std::vector<double>& samples) { return quantile(samples, 0.5); }

/// The range of the middle half of the samples, as a share of their median.
inline double spread(const std::vector<double>& samples) {
  return (quantile(samples, 0.75) - quantile(samples, 0.25)) / median(samples);
}

}  // namespace warpbook
