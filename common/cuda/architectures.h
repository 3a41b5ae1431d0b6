/// @file
/// Published figures for each architecture, from `architectures.csv`, which names its sources.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace warpbook {

struct Architecture {
  using Figure = std::optional<int>;

  int capability;  ///< 86 for 8.6.
  std::string name;
  std::string cards;
  /// Results per clock per multiprocessor.
  Figure fp16, fp32, fp64, int32_mad, special;
  /// What one multiprocessor can hold.
  Figure warps, blocks, registers, shared_kib;
  std::string first_toolkit;
  std::string last_toolkit;  ///< Empty while toolkits still build for it.
};

const std::vector<Architecture>& architectures();

/// Null for a card that the table lacks. Minor versions differ too much to stand in for each other.
const Architecture* published_for(int capability);

/// What one multiprocessor can hold.
struct Room {
  int capability;
  int warps;
  int blocks;
  int shared_kib;
  int registers = 1 << 16;
};

/// How many blocks of one kernel it holds, and what stops it holding more.
struct Residency {
  int blocks;
  const char* cause;
};

Residency residency(const Room& room, int threads, int registers, int shared_bytes);

/// The share of a multiprocessor's warp slots that such blocks can fill.
std::optional<double> occupancy(int capability, int threads, int registers, int shared_bytes);

}  // namespace warpbook
