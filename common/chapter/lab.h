/// @file
/// A section's tools. They hide whether times come from a GPU, from a recording or from nowhere,
/// and whether the emulator is in this process or its twin, so each section is written once.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/chapter/estimates.h"
#include "common/chapter/settings.h"
#include "common/chapter/study.h"
#include "common/cuda/device.h"
#include "common/draw/page.h"
#include "common/report/report.h"
#include "common/timing/stopwatch.h"

namespace warpbook {

class Counter;
class Timekeeper;
struct RunResult;

/// A section's default shapes, which `--size` overrides.
struct Sizes {
  Shape gpu;
  Shape emulator;
};

/// A kernel that measures something about the hardware.
struct Probe {
  std::function<void()> verify;  ///< Throws Error if the kernel is wrong.
  std::function<void()> launch;
  std::function<Figures()> readings;  ///< What the latest launch found.
};

class Lab {
 public:
  Lab(const Settings& settings, const Page& page, Timekeeper& timekeeper, Counter& counter);

  [[nodiscard]] const Page& page() const { return page_; }
  [[nodiscard]] const std::string& flag(const std::string& name) const {
    return settings_.flags.at(name);
  }

  /// What `--step` chose, or else these.
  [[nodiscard]] std::vector<std::string> steps_or(const std::vector<std::string>& names) const {
    return settings_.steps.empty() ? names : settings_.steps;
  }

  /// The GPU that times come from, now or in a recording. Null on the emulator.
  [[nodiscard]] const DeviceFacts* gpu() const;

  /// Says that the section needs a GPU, if there is none. Returns whether there is one.
  [[nodiscard]] bool needs_gpu() const;

  /// "needs 8.0 or later", if this device cannot run such a step. The functions below leave it out.
  [[nodiscard]] std::optional<std::string> unmet(Needs needs) const;

  /// "Measured now on ..." or "Recorded on ...". Every table of times must carry it.
  [[nodiscard]] std::string provenance() const;

  /// The shape to verify and time.
  [[nodiscard]] Shape size(const Sizes& defaults) const;

  /// The shape to count: the same, unless the emulator would take too long over it.
  [[nodiscard]] Shape size_to_count(const Problem& problem, const Sizes& defaults) const;

  /// Verifies each chosen step on one shape and then, if there is a GPU, times it there.
  std::vector<StepResult> score(const Study& study, const Shape& shape, Cache cache = Cache::cold);

  /// Verifies a kernel that solves no Problem and then, if there is a GPU, times it.
  std::optional<Measurement> probe(const std::string& key, const Probe& probe);

  /// Any other fact about this machine, as text. It is recorded, and replayed, like a time.
  std::string observe(const std::string& key, const std::function<std::string()>& look);

  /// Verifies the lesson's steps on every shape that the problem lists and these, and says so.
  void verify_everywhere(const Study& study, const std::vector<Shape>& more = {});

  /// What the emulator counts in one of the lesson's steps. Empty for a yardstick.
  Report count(const Study& study, const Step& step, const Shape& shape);

  /// The step's first launch on the emulator, with maps of which thread touches which element.
  Launch trace(const Study& study, const Step& step, const Shape& shape);

  /// The same for each of its launches.
  std::vector<Launch> trace_all(const Study& study, const Step& step, const Shape& shape);

  /// Those that `--card` named.
  [[nodiscard]] const std::vector<CardConstants>& cards() const { return settings_.cards; }

  /// The shape to estimate: the one that a GPU would be timed on.
  [[nodiscard]] Shape size_to_estimate(const Sizes& defaults) const {
    return settings_.size.value_or(defaults.gpu);
  }

  /// Of all the step's launches. Nothing for a step that is not a kernel of the workbook's own, or
  /// that the emulator cannot run.
  std::optional<Estimate> estimate(const Study& study, const Step& step, const Shape& shape,
                                   const CardConstants& card);

  /// A line for each: the card, the trial, and its seconds, bytes and operations, between tabs.
  [[nodiscard]] const std::string& estimates_made() const { return estimates_made_; }

  /// Whether anything has been wrong.
  [[nodiscard]] bool failed() const { return failed_; }

 private:
  [[nodiscard]] std::vector<Step> chosen(const Study& study) const;
  [[nodiscard]] bool runs_kernels() const;
  std::string verdict_on(const Step& step, const Case& posed, const RunResult& result);
  void verify_on(const Case& posed, std::vector<StepResult>& results);
  void verify_and_time(const Study& study, const Case& posed, Cache cache,
                       std::vector<StepResult>& results);
  std::vector<Launch> trace_first(std::uint64_t launches, const Study& study, const Step& step,
                                  const Shape& shape);

  const Settings& settings_;
  const Page& page_;
  Timekeeper& timekeeper_;
  Counter& counter_;
  EstimatingRuns estimating_runs_;
  std::string estimates_made_;
  bool failed_ = false;
};

}  // namespace warpbook
