#include "common/timing/benchmarks.h"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <exception>
#include <fstream>
#include <iostream>
#include <sstream>

#include "common/base/error.h"
#include "common/base/files.h"
#include "common/timing/statistics.h"

namespace warpbook {
namespace {

using Run = benchmark::BenchmarkReporter::Run;

/// A chapter runs its benchmarks one by one, between verifications, and they are written together.
class Collector : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& batch) override {
    runs.insert(runs.end(), batch.begin(), batch.end());
  }

  std::vector<Run> runs;
};

std::string formatted(const std::vector<Run>& runs, const std::string& format) {
  benchmark::JSONReporter json;
  benchmark::ConsoleReporter console(benchmark::ConsoleReporter::OO_None);
  auto& reporter = format == "json" ? static_cast<benchmark::BenchmarkReporter&>(json) : console;
  std::ostringstream text;
  reporter.SetOutputStream(&text);
  reporter.SetErrorStream(&text);
  benchmark::BenchmarkReporter::Context context;
  context.name_field_width = 0;
  for (const Run& run : runs) {
    context.name_field_width = std::max(context.name_field_width, run.benchmark_name().size());
  }
  reporter.ReportContext(context);
  reporter.ReportRuns(runs);
  reporter.Finalize();
  return text.str();
}

void take_samples(const Trial& trial, benchmark::State& state) {
  for (int round = 0; round < trial.warm_ups; ++round) {
    trial.sample();
    for (const auto& [name, sample] : trial.baselines) sample();
  }
  std::vector<double> times;
  std::map<std::string, std::vector<double>> series;
  for ([[maybe_unused]] const auto iteration : state) {
    times.push_back(trial.sample());
    state.SetIterationTime(times.back());
    for (const auto& [name, value] : trial.readings()) series[name].push_back(value);
    for (const auto& [name, sample] : trial.baselines) {
      series["share_of_" + name].push_back(sample() / times.back());
    }
  }
  for (const auto& [name, value] : trial.counters) state.counters[name] = value;
  for (const auto& [name, values] : series) state.counters[name] = median(values);
  state.counters["seconds"] = median(times);
  state.counters["spread"] = spread(times);
}

}  // namespace

struct Benchmarks::State {
  std::string program = own_executable().filename();  ///< The library keeps a pointer to it.
  std::map<std::string, std::string> flags;
  std::vector<Run> runs;

  [[nodiscard]] bool has(const std::string& flag) const { return flags.contains(flag); }
  [[nodiscard]] std::string format(const std::string& flag) const {
    return has(flag) ? flags.at(flag) : "json";
  }
};

Benchmarks::Benchmarks(const std::vector<std::string>& flags) : state_(std::make_unique<State>()) {
  constexpr std::string_view prefix = "--benchmark_";
  std::vector<char*> passed_on{state_->program.data()};
  for (const std::string& flag : flags) {
    const std::size_t equals = std::min(flag.find('='), flag.size());
    const std::string name = flag.substr(prefix.size(), equals - prefix.size());
    state_->flags[name] = flag.substr(std::min(equals + 1, flag.size()));
    if (name != "out" && name != "out_format" && name != "format") {
      passed_on.push_back(const_cast<char*>(flag.c_str()));
    }
  }
  for (const char* flag : {"format", "out_format"}) {
    if (state_->format(flag) != "json" && state_->format(flag) != "console") {
      throw UsageError(fmt::format("{}{} must be json or console.", prefix, flag));
    }
  }
  int count = static_cast<int>(passed_on.size());
  benchmark::Initialize(&count, passed_on.data());
  if (count > 1) throw UsageError(fmt::format("Google Benchmark does not take {}.", passed_on[1]));
  // Better now than after minutes of measuring.
  if (state_->has("out")) check_writable(state_->flags["out"]);
}

Benchmarks::~Benchmarks() = default;

bool Benchmarks::owns_output() const { return state_->has("format") || state_->has("list_tests"); }
bool Benchmarks::wants_times() const { return owns_output() || state_->has("out"); }

std::optional<Measurement> Benchmarks::run(const Trial& trial) {
  std::exception_ptr failure;
  const auto body = [&](benchmark::State& state) {
    try {
      take_samples(trial, state);
    } catch (const std::exception& error) {
      failure = std::current_exception();
      state.SkipWithError(error.what());
    }
  };
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library's registry owns it.
  auto* const registered = benchmark::RegisterBenchmark(trial.name.c_str(), body);
  registered->UseManualTime()->Unit(benchmark::kMicrosecond);
  // Left alone, the library would go on until a short kernel's times added up to half a second.
  if (!state_->has("min_time")) registered->Iterations(trial.samples);

  Collector collector;
  std::ostringstream complaints;  // That the filter matches nothing, which is often so here.
  collector.SetErrorStream(&complaints);
  benchmark::RunSpecifiedBenchmarks(&collector);
  benchmark::ClearRegisteredBenchmarks();
  if (failure) std::rethrow_exception(failure);
  state_->runs.insert(state_->runs.end(), collector.runs.begin(), collector.runs.end());

  std::optional<Measurement> result;
  for (const Run& run : collector.runs) {
    if (run.run_type == Run::RT_Aggregate && run.aggregate_name != "median") continue;
    result = {{run.counters.begin(), run.counters.end()}};
  }
  return result;
}

void Benchmarks::finish(const std::map<std::string, std::string>& context) const {
  for (const auto& [key, value] : context) benchmark::AddCustomContext(key, value);
  if (state_->has("format")) std::cout << formatted(state_->runs, state_->format("format"));
  if (state_->has("out")) {
    write_file(state_->flags.at("out"), formatted(state_->runs, state_->format("out_format")));
  }
}

}  // namespace warpbook
