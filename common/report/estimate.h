/// @file
/// How long a launch would take on one card, by the model in `docs/estimates.md`. Never a
/// measurement.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "common/report/location.h"

namespace warpbook {

/// What can hold a launch back. The pipes come first, in the order of Arithmetic.
enum class Limit : std::uint8_t {
  fp32,
  fp64,
  fp16,
  integer,
  special,
  conversion,
  tensor,
  issue,
  l1,
  l2,
  dram,
  atomics,
  blocks,
  latency,
  launch,
};

struct LimitNames {
  const char* key;  ///< In JSON.
  const char* words;
};

inline constexpr std::array<LimitNames, 15> limit_names{{{"fp32", "FP32 pipe"},
                                                         {"fp64", "FP64 pipe"},
                                                         {"fp16", "FP16 pipe"},
                                                         {"integer", "integer pipe"},
                                                         {"special", "special functions"},
                                                         {"conversion", "conversions"},
                                                         {"tensor", "tensor cores"},
                                                         {"issue", "instruction issue"},
                                                         {"l1", "L1 and shared memory"},
                                                         {"l2", "L2"},
                                                         {"dram", "DRAM"},
                                                         {"atomics", "atomics"},
                                                         {"blocks", "too few blocks"},
                                                         {"latency", "latency"},
                                                         {"launch", "the launch itself"}}};

constexpr const LimitNames& names_of(Limit limit) {
  return limit_names.at(static_cast<std::size_t>(limit));
}

/// A figure for each Limit.
struct ByLimit : std::array<double, limit_names.size()> {
  double& of(Limit limit) { return at(static_cast<std::size_t>(limit)); }
  [[nodiscard]] double of(Limit limit) const { return at(static_cast<std::size_t>(limit)); }
};

struct Estimate {
  struct Line {
    Location location;
    double share;
  };

  std::string card;
  /// Why the card could not run the launch at all. There is then no time.
  std::string obstacle{};
  double seconds = 0;
  Limit limiter = Limit::launch;
  ByLimit limits{};           ///< The seconds that each would need if nothing else took any.
  std::vector<Line> lines{};  ///< Those that feed the limiter most, the largest first.
  double dram_bytes = 0;
  /// The model's median error on this card, as a share. 0 if it has never been tested there.
  double known_error = 0;

  int registers = 0;
  int registers_target = 0;  ///< The compute capability that ptxas counted them for, or 0.
  int resident_blocks = 0;   ///< How many fit on one multiprocessor.
  double occupancy = 0;      ///< The share of the card's warp slots that the launch fills.
  std::string occupancy_cause{};
};

}  // namespace warpbook
