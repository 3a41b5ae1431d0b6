/// @file
/// All that an estimate knows of one model of GPU. `docs/estimates.md` says what each figure is.
#pragma once

#include <string>
#include <vector>

namespace warpbook {

struct CardConstants {
  std::string name{};  ///< Its file's, as in `--card h100`.
  std::string title;   ///< The maker's.
  bool is_measured = false;
  std::string source;
  int capability = 0;  ///< 86 for 8.6.
  /// The model's median error against kernels timed on it, in per cent. 0 if there are none.
  double known_error_percent = 0;

  double multiprocessors = 0;
  double clock_mhz = 0;
  double l2_mib = 0;
  double l2_parts = 0;  ///< Each keeps its own copy of what its multiprocessors use.
  double dram_gb_per_second = 0;

  // What one multiprocessor holds.
  double warps = 0;
  double blocks = 0;
  double shared_kib = 0;

  // What one multiprocessor gets in a clock, when all are at work.
  double fp32_results = 0;
  double fp64_results = 0;
  double fp16_results = 0;
  double integer_results = 0;
  double special_results = 0;
  double conversion_results = 0;
  double tensor_operations = 0;
  double l2_load_bytes = 0;
  double l2_store_bytes = 0;
  double l2_lone_loads = 0;
  double l2_lone_stores = 0;
  double l2_lone_atomics = 0;

  // How many clocks a result takes to arrive.
  double fp32_clocks = 0;
  double fp64_clocks = 0;
  double special_clocks = 0;
  double shared_clocks = 0;
  double l1_clocks = 0;
  double l2_clocks = 0;
  double dram_clocks = 0;

  double dram_lone_bytes = 0;     ///< A lone sector takes as long as this many bytes of a copy.
  double atomic_clocks = 0;       ///< From one atomic to the next, on one integer.
  double real_atomic_clocks = 0;  ///< The same, for floats.
  double block_clocks = 0;        ///< From one block's start to the next, on one multiprocessor.
  double launch_microseconds = 0;

  /// The fields that its file leaves out, and that are therefore the default card's.
  std::vector<std::string> borrowed{};

  [[nodiscard]] double l2_bytes_held() const { return l2_mib * (1 << 20) / l2_parts; }
  [[nodiscard]] double clocks_per_second() const { return clock_mhz * 1e6; }
};

}  // namespace warpbook
