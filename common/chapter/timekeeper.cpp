#include "common/chapter/timekeeper.h"

#include <fmt/format.h>

#include "common/base/error.h"
#include "common/emulator/emulator.h"

namespace warpbook {

Timekeeper::Timekeeper(const std::string& chapter, const Settings& settings, Benchmarks& benchmarks)
    : prefix_(chapter + "/"), benchmarks_(benchmarks) {
  if (!emulator::is_present()) {
    live_.emplace(settings.device.value_or(0));
  } else if (benchmarks.wants_times()) {
    throw UsageError("there are no times to report: the emulator never yields a GPU time.");
  } else if (!settings.recorded.empty()) {
    recording_ = Recording::read(recording_of(chapter, settings.recorded));
    const auto first = recording_->measurements.lower_bound(prefix_);
    if (first == recording_->measurements.end() || !first->first.starts_with(prefix_)) {
      throw UsageError(fmt::format("{} holds no results of {}.", settings.recorded, chapter));
    }
  }
}

const DeviceFacts* Timekeeper::gpu() const {
  if (live_) return &live_->device;
  return recording_ ? &recording_->device : nullptr;
}

std::string Timekeeper::provenance() const {
  if (live_) return fmt::format("Measured now on an {}.", gpu()->name);
  if (recording_) return fmt::format("Recorded on an {}, {}.", gpu()->name, recording_->day());
  return "Verified on the emulator, which gives no times.";
}

std::string Timekeeper::introduction() const {
  if (recording_) return provenance() + " Nothing is timed now.";
  if (!live_)
    return "Running on the CPU emulator, which verifies and counts, but gives no times. --card "
           "NAME estimates them.";
  return fmt::format("Running on the GPU: {}, compute capability {}, {} multiprocessors.",
                     gpu()->name, capability_text(gpu()->capability), gpu()->multiprocessors);
}

Sampler Timekeeper::sampler(const std::function<void()>& work, Cache cache,
                            const std::function<void()>& reset, bool uses_wall_clock) {
  return [=, this] {
    Stopwatch& stopwatch = live_.value().stopwatch;
    return uses_wall_clock ? stopwatch.wall_seconds(work, cache, reset)
                           : stopwatch.seconds(work, cache, reset);
  };
}

void Timekeeper::time(Trial trial, StepResult& score) {
  if (!live_) return;
  trial.name.insert(0, prefix_);
  if (score.step.role == Role::mistake ||
      (!score.is_verified() && score.step.role != Role::ceiling)) {
    remarks_[trial.name] = score.verdict;
    if (score.error) remarks_[trial.name + "/error"] = fmt::to_string(*score.error);
    return;
  }
  trial.readings = [this, own = trial.readings] {
    Figures figures = own();
    if (const std::optional<double> clock = live_->monitor.clock_mhz())
      figures["clock_mhz"] = *clock;
    return figures;
  };
  score.time = benchmarks_.run(trial);
}

void Timekeeper::recall(const std::string& key, StepResult& score) const {
  if (!recording_) return;
  const std::string name = prefix_ + key;
  if (recording_->measurements.contains(name)) {
    score.time = recording_->measurements.at(name);
    if (score.time->counters.contains("relative_error"))
      score.error = score.time->counters.at("relative_error");
  } else {
    score.verdict =
        recording_->context.contains(name) ? recording_->context.at(name) : "not recorded";
    if (recording_->context.contains(name + "/error"))
      score.error = std::stod(recording_->context.at(name + "/error"));
  }
}

std::string Timekeeper::observe(const std::string& key, const std::function<std::string()>& look) {
  const std::string name = prefix_ + key;
  if (!recording_) return remarks_.contains(name) ? remarks_.at(name) : remarks_[name] = look();
  return recording_->context.contains(name) ? recording_->context.at(name) : "";
}

void Timekeeper::finish() const {
  if (!live_ || !benchmarks_.wants_times()) return;
  Context context = context_of(live_->device, live_->monitor.driver_release());
  context.insert(remarks_.begin(), remarks_.end());
  benchmarks_.finish(context);
}

}  // namespace warpbook
