/// @file
/// Runs timed work under Google Benchmark, and keeps that library's headers out of `.cu` files.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/timing/measurement.h"

namespace warpbook {

/// Runs something once, and returns its time in seconds.
using Sampler = std::function<double()>;

struct Trial {
  std::string name;
  Sampler sample;
  /// Each takes a turn after every sample, so that both see the same clocks and temperature.
  std::map<std::string, Sampler> baselines{};
  Figures counters{};  ///< To be kept with the times.
  int samples = 0;
  int warm_ups = 2;
  /// Read after every sample. The median of each is kept.
  std::function<Figures()> readings = [] { return Figures(); };
};

/// A program has one of these.
class Benchmarks {
 public:
  /// Takes the `--benchmark_...` flags. Throws UsageError for one that is not valid.
  explicit Benchmarks(const std::vector<std::string>& flags);
  ~Benchmarks();
  Benchmarks(const Benchmarks&) = delete;
  Benchmarks& operator=(const Benchmarks&) = delete;

  /// Nothing if `--benchmark_filter` leaves it out, or `--benchmark_list_tests` only lists it.
  std::optional<Measurement> run(const Trial& trial);

  /// Whether a flag has asked for Google Benchmark's own output in place of the chapter's.
  [[nodiscard]] bool owns_output() const;

  /// Whether a flag has asked for anything that only a GPU can give.
  [[nodiscard]] bool wants_times() const;

  /// Writes what `--benchmark_format` and `--benchmark_out` ask for.
  void finish(const std::map<std::string, std::string>& context) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace warpbook
