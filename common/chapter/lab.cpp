#include "common/chapter/lab.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <span>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/chapter/counter.h"
#include "common/chapter/timekeeper.h"
#include "common/draw/terminal.h"
#include "common/emulator/emulator.h"
#include "common/report/fault_text.h"
#include "common/verify/room.h"
#include "common/verify/workbench.h"

namespace warpbook {
namespace {

/// Fixed, so that a run can be repeated. The steps cannot have been written to fit it.
constexpr std::uint64_t seed = 2;

std::string key_of(const Study& study, const Step& step, const Shape& shape,
                   Cache cache = Cache::cold) {
  return fmt::format("{}/{}/{}{}{}", study.name, step.name, to_text(shape),
                     study.input_set.empty() ? "" : "/" + study.input_set,
                     cache == Cache::warm ? "/warm" : "");
}

/// The one that is timed and counted comes first.
std::vector<InputChoice> choices_for(const Study& study, const Shape& shape) {
  std::vector<InputChoice> choices = study.problem.input_choices(shape);
  if (study.input_set.empty()) return choices;
  std::vector<std::string> names;
  names.reserve(study.problem.input_sets.size());
  for (const InputSet& set : study.problem.input_sets) names.push_back(set.name);
  const std::size_t named = one_of(study.input_set, "input set", names);
  std::erase_if(choices, [&](InputChoice choice) { return choice.set != named; });
  return choices;
}

RunResult verify(const Step& step, Workbench& workbench) {
  return workbench.verify(step.ready_for(workbench.arguments()), step.reset);
}

Report emulate(const Study& study, const Step& step, const Shape& shape,
               std::uint64_t mapped_launches) {
  const Case posed(study.problem, shape, seed, choices_for(study, shape).at(0));
  emulator::configure({.mapped_launches = mapped_launches, .print_faults = false});
  Workbench workbench(posed);
  Report report = verify(step, workbench).report;
  emulator::configure({.print_faults = false});
  return report;
}

/// A step that has been set up on a workbench.
struct ReadyStep {
  ReadyStep(const Step& step, Workbench& bench, const Case& posed)
      : workbench(bench), call(step.ready_for(bench.arguments())), reset(step.reset) {
    needs_reset = static_cast<bool>(reset) ||
                  std::any_of(posed.layouts.begin(), posed.layouts.end(), [](const Layout& layout) {
                    return layout.use == Layout::Use::in_place;
                  });
  }

  /// Empty if one run leaves nothing in the way of the next.
  [[nodiscard]] std::function<void()> resetter() const {
    if (!needs_reset) return {};
    return [*this] {
      workbench.restore_inputs();
      if (reset) reset(workbench.arguments());
    };
  }

  void operator()() const { call(workbench.arguments()); }

  [[nodiscard]] double seconds_on_cpu() const {
    if (needs_reset) resetter()();
    const auto start = std::chrono::steady_clock::now();
    (*this)();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }

  Workbench& workbench;
  Call call;
  Call reset;
  bool needs_reset;
};

}  // namespace

Lab::Lab(const Settings& settings, const Page& page, Timekeeper& timekeeper, Counter& counter)
    : settings_(settings), page_(page), timekeeper_(timekeeper), counter_(counter) {}

const DeviceFacts* Lab::gpu() const { return timekeeper_.gpu(); }

std::string Lab::provenance() const { return timekeeper_.provenance(); }

bool Lab::needs_gpu() const {
  if (gpu() == nullptr) {
    page_.paragraph("This one needs a GPU. Any recorded results are in the lesson.");
  }
  return gpu() != nullptr;
}

std::optional<std::string> Lab::unmet(Needs needs) const {
  if (gpu() == nullptr && needs.or_emulator && !settings_.emulated_card) return std::nullopt;
  const int emulated_capability =
      settings_.emulated_card ? settings_.emulated_card->capability : 80;
  const int own = gpu() != nullptr ? gpu()->capability : emulated_capability;
  if (needs.exactly ? own == needs.capability : own >= needs.capability) return std::nullopt;
  return fmt::format(fmt::runtime(needs.exactly ? "needs a {} GPU" : "needs {} or later"),
                     capability_text(needs.capability));
}

bool Lab::runs_kernels() const { return settings_.recorded.empty() && !settings_.serves_another(); }

Shape Lab::size(const Sizes& defaults) const {
  return settings_.size.value_or(gpu() != nullptr ? defaults.gpu : defaults.emulator);
}

Shape Lab::size_to_count(const Problem& problem, const Sizes& defaults) const {
  const bool is_run_anyway = emulator::is_present() && runs_kernels();
  return settings_.size && (is_run_anyway || is_quick_to_emulate(problem, *settings_.size))
             ? *settings_.size
             : defaults.emulator;
}

std::vector<Step> Lab::chosen(const Study& study) const {
  const std::vector<std::string>& names = settings_.steps;
  std::vector<Step> steps = study.steps;
  std::erase_if(steps, [&](const Step& step) {
    return step.is_lesson() && !names.empty() &&
           std::count(names.begin(), names.end(), step.name) == 0;
  });
  return steps;
}

std::string Lab::verdict_on(const Step& step, const Case& posed, const RunResult& result) {
  if (result.passed()) return verified;
  const bool was_refused = !result.error.empty() && result.output;
  if (step.role == Role::experiment && was_refused) return StepResult::refused_verdict;
  if (step.role == Role::mistake && result.output) {
    return fmt::format("{} wrong, {} never written", with_commas(result.comparison.wrong),
                       with_commas(result.comparison.never_written));
  }
  failed_ = true;
  fmt::print(stderr, "{} is wrong at {}.\n", step.name, posed.describe());
  for (const Fault& fault : result.faults(posed)) fmt::print(stderr, "{}\n", to_text(fault));
  if (!result.output) throw Error("the device did not survive, so nothing more can run.");
  return "WRONG";
}

std::vector<StepResult> Lab::score(const Study& study, const Shape& shape, Cache cache) {
  std::vector<StepResult> scores;
  for (const Step& step : chosen(study)) {
    StepResult& score =
        scores.emplace_back(StepResult{step, step.role == Role::ceiling ? "" : verified});
    if (const auto reason = unmet(step.needs)) {
      score.verdict = *reason;
    } else if (!runs_kernels()) {
      timekeeper_.recall(key_of(study, step, shape, cache), score);
    }
  }
  if (!runs_kernels()) return scores;

  if (const auto shortage = shortage_of_room(study.problem, shape)) {
    if (settings_.size == shape) throw UsageError(*shortage);
    for (StepResult& score : scores) score.verdict = "too large";
    return scores;
  }
  if (gpu() != nullptr && settings_.size != shape) {
    if (const auto reason = too_slow_in_fp64(study.problem, shape, *gpu())) {
      for (StepResult& score : scores) score.verdict = *reason;
      return scores;
    }
  }
  const Progress preparing(fmt::format("Preparing {}", study.problem.describe(shape)));
  const std::vector<InputChoice> choices = choices_for(study, shape);
  for (const InputChoice choice : std::span(choices).subspan(1))
    verify_on(Case(study.problem, shape, seed, choice), scores);
  verify_and_time(study, Case(study.problem, shape, seed, choices[0]), cache, scores);
  return scores;
}

/// Tries the steps that have been right so far.
void Lab::verify_on(const Case& posed, std::vector<StepResult>& results) {
  Workbench workbench(posed);
  for (StepResult& result : results) {
    if (!result.is_verified()) continue;
    std::optional<Workbench> on_cpu;
    Workbench& own =
        result.step.role == Role::host ? on_cpu.emplace(posed, Workbench::Caller::cpu) : workbench;
    result.verdict = verdict_on(result.step, posed, verify(result.step, own));
  }
}

void Lab::verify_and_time(const Study& study, const Case& posed, Cache cache,
                          std::vector<StepResult>& results) {
  Workbench workbench(posed);
  const auto sampler = [&](const ReadyStep& ready) {
    return timekeeper_.sampler(ready, cache, ready.resetter(), study.uses_wall_clock);
  };
  std::map<std::string, Sampler> baselines;
  for (const Step& step : study.steps) {
    if (step.is_yardstick() && !unmet(step.needs) && gpu() != nullptr)
      baselines[step.name] = sampler({step, workbench, posed});
  }

  for (StepResult& result : results) {
    const Step& step = result.step;
    if (unmet(step.needs)) continue;
    const std::string key = key_of(study, step, posed.shape, cache);
    const Progress running("Running " + key);
    const bool is_on_cpu = step.role == Role::host;
    std::optional<Workbench> on_cpu;
    const ReadyStep ready(
        step, is_on_cpu ? on_cpu.emplace(posed, Workbench::Caller::cpu) : workbench, posed);
    Trial trial{.name = key,
                .sample = sampler(ready),
                .baselines = baselines,
                .counters = {{"bytes", study.problem.bytes(posed.shape)},
                             {"operations", study.problem.operations(posed.shape)},
                             {"items", static_cast<double>(posed.layouts[0].size())}},
                .samples = settings_.samples};
    if (is_on_cpu) {
      trial.sample = [&] { return ready.seconds_on_cpu(); };
      trial.samples = std::min(trial.samples, 3);
      trial.warm_ups = 0;
    }
    if (result.is_verified()) {
      const RunResult run = ready.workbench.verify(ready.call, ready.reset);
      result.verdict = verdict_on(step, posed, run);
      result.error = trial.counters["relative_error"] = run.comparison.relative_error;
      counter_.remember(key, run.report);
    }
    timekeeper_.time(trial, result);
  }
}

std::optional<Measurement> Lab::probe(const std::string& key, const Probe& probe) {
  StepResult score{{key, {}}, verified};
  if (!runs_kernels()) {
    timekeeper_.recall(key, score);
    return score.time;
  }
  const Progress running("Running " + key);
  probe.verify();
  timekeeper_.time({.name = key,
                    .sample = timekeeper_.sampler(probe.launch, Cache::cold),
                    .samples = settings_.samples,
                    .readings = probe.readings},
                   score);
  return score.time;
}

std::string Lab::observe(const std::string& key, const std::function<std::string()>& look) {
  const Progress looking("Finding " + key);
  return timekeeper_.observe(key, look);
}

void Lab::verify_everywhere(const Study& study, const std::vector<Shape>& more) {
  if (!runs_kernels()) return;
  std::vector<Shape> shapes = study.problem.shapes;
  const std::vector<Shape>& long_shapes = study.problem.long_shapes;
  shapes.insert(shapes.end(), long_shapes.begin(), long_shapes.end());
  shapes.insert(shapes.end(), more.begin(), more.end());
  std::vector<Step> steps = chosen(study);
  std::erase_if(steps, [&](const Step& step) {
    const auto reason = unmet(step.needs);
    if (reason && step.is_lesson())
      page_.verbatim(fmt::format("Not checked: {}, which {}.", step.name, *reason));
    return reason || !step.is_lesson();
  });
  if (steps.empty()) return;

  std::vector<std::string> names;
  int wrong = 0;
  for (const Shape& shape : shapes) {
    const Progress checking("Checking " + study.problem.describe(shape));
    // Looking for races on a very long shape would take the emulator too long.
    const bool is_long = std::count(long_shapes.begin(), long_shapes.end(), shape) > 0;
    emulator::configure(
        {.print_faults = false,
         .experiment = is_long ? emulator::Experiment::values_only : emulator::Experiment::none});
    std::vector<StepResult> results;
    results.reserve(steps.size());
    for (const Step& step : steps) results.push_back({step, verified});
    for (const InputChoice choice : choices_for(study, shape))
      verify_on(Case(study.problem, shape, seed, choice), results);
    for (const StepResult& result : results) wrong += result.is_verified() ? 0 : 1;
    names.push_back(to_text(shape));
  }
  emulator::configure({.print_faults = false});
  page_.paragraph(fmt::format("{} on {}: {}.", count_of(steps.size(), "step"),
                              count_of(shapes.size(), "shape"),
                              wrong == 0 ? "all ok" : fmt::format("{} WRONG", wrong)));
  page_.verbatim(wrap(join(names, ", "), 2));
}

Report Lab::count(const Study& study, const Step& step, const Shape& shape) {
  if (!step.is_own_kernel() || (step.needs.exactly && !step.needs.or_emulator) ||
      (settings_.emulated_card && unmet(step.needs)))
    return {};
  return counter_.count(key_of(study, step, shape), [&] { return emulate(study, step, shape, 0); });
}

std::optional<Estimate> Lab::estimate(const Study& study, const Step& step, const Shape& shape,
                                      const CardConstants& card) {
  const std::string key = key_of(study, step, shape);
  const std::vector<std::string>& wanted = settings_.estimated_trials;
  const std::vector<Layout> layouts = study.problem.layouts(shape);
  const bool is_all_on_device =
      std::all_of(layouts.begin(), layouts.end(), [](const Layout& layout) {
        constexpr std::size_t argument_bytes = 4096;  // So much can travel with a launch.
        return layout.memory == Layout::Memory::device || layout.bytes() <= argument_bytes;
      });
  if (!step.is_own_kernel() || step.role == Role::mistake || step.needs.exactly ||
      !is_all_on_device || (!wanted.empty() && std::count(wanted.begin(), wanted.end(), key) == 0))
    return std::nullopt;
  if (card.capability < step.needs.capability)
    return Estimate{card.name, "it needs " + capability_text(step.needs.capability)};
  std::optional<Estimate> total = total_estimate(counter_.count(key + " on " + card.name, [&] {
    return estimating_runs_.run(study, step, shape, choices_for(study, shape).at(0), card);
  }));
  if (total && total->obstacle.empty()) {
    estimates_made_ += fmt::format("{}\t{}\t{}\t{}\t{}\n", card.name, key, total->seconds,
                                   study.problem.bytes(shape), study.problem.operations(shape));
  }
  return total;
}

std::vector<Launch> Lab::trace_first(std::uint64_t launches, const Study& study, const Step& step,
                                     const Shape& shape) {
  const Report report =
      counter_.count(fmt::format("{}/mapped/{}", key_of(study, step, shape), launches),
                     [&] { return emulate(study, step, shape, launches); });
  if (report.launches.empty())
    throw UsageError(report.faults.empty() ? step.name + " launches nothing."
                                           : report.faults[0].message);
  return report.launches;
}

Launch Lab::trace(const Study& study, const Step& step, const Shape& shape) {
  return trace_first(1, study, step, shape).front();
}

std::vector<Launch> Lab::trace_all(const Study& study, const Step& step, const Shape& shape) {
  return trace_first(UINT64_MAX, study, step, shape);
}

}  // namespace warpbook
