// Runs a grid: traced blocks first, in a fixed order on the calling thread, then the rest on all
// cores.
#include <sched.h>

#include <algorithm>
#include <cmath>
#include <thread>

#include "common/emulator/checks/launch_faults.h"
#include "common/emulator/runtime/device.h"
#include "common/emulator/runtime/limits.h"
#include "common/emulator/runtime/multiprocessor.h"
#include "common/emulator/runtime/signals.h"

namespace warpbook::emulator {
namespace {

std::size_t shared_limit(const Device& device, const KernelCall& call) {
  std::size_t limit = default_shared_limit;
  for (const auto& [kernel, bytes] : device.shared_opt_ins) {
    // A kernel with deduced arguments has no address here, so any opt-in counts for it. The limit
    // covers static memory too, whose size is known only once it is touched.
    if (call.function == nullptr || call.function == kernel) limit = std::max(limit, bytes);
  }
  return limit;
}

LaunchConfig altered(LaunchConfig config, Experiment experiment) {
  if (experiment == Experiment::swap_grid) std::swap(config.grid.x, config.grid.y);
  if (experiment == Experiment::swap_reach && volume(config.block) > 0) {
    const dim3 grid = config.grid;
    const dim3 block = config.block;
    config.grid.x = (grid.y * block.y + block.x - 1) / block.x;
    config.grid.y = (grid.x * block.x + block.y - 1) / block.y;
  }
  if (experiment == Experiment::grow_grid) {
    ++config.grid.x;
    if (config.block.y > 1 || config.grid.y != 1) ++config.grid.y;
  }
  return config;
}

/// A program that launches again and again gets smaller samples after the first few.
std::uint64_t trace_budget(const Device& device) {
  const std::uint64_t budget = device.options.traced_accesses;
  return device.traced_accesses / 4 < budget ? budget : budget / 64;
}

/// Returns how many blocks were traced.
std::uint64_t run_traced(RunningLaunch& launch, Multiprocessor& own, Device& device) {
  const std::uint64_t blocks = volume(launch.config.grid);
  const std::uint64_t start = own.inspector().traced_accesses();
  // Each thread counts as an access too: a grid of idle threads takes time as well.
  const auto spent = [&](std::uint64_t turns) {
    return std::max(own.inspector().traced_accesses() - start, turns * volume(launch.config.block));
  };
  const std::uint64_t budget = trace_budget(device);

  own.run_block(0, true);
  const bool fits = spent(1) <= budget / blocks;
  if (!fits) launch.scatter_blocks();
  // A launch that seemed to fit may overshoot by as much again before it is cut short.
  const auto within_budget = [&](std::uint64_t turns) {
    return spent(turns) / (fits ? 2 : 1) < budget && turns < RaceDetector::max_turns;
  };
  std::uint64_t turn = 1;
  for (; turn < blocks && within_budget(turn) && !launch.stopped(); ++turn) {
    own.run_block(turn, true);
  }
  device.traced_accesses += spent(turn);
  return turn;
}

int usable_cores() {
  cpu_set_t cores;
  constexpr int most = 8;  // Each may map a thousand stacks, and mappings are limited.
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? std::min(CPU_COUNT(&cores), most) : 1;
}

void run_untraced(RunningLaunch& launch, Multiprocessor& own, std::uint64_t first_turn) {
  const std::uint64_t blocks = volume(launch.config.grid);
  if (first_turn == blocks || launch.stopped()) return;
  std::atomic<std::uint64_t> next_turn = first_turn;
  const auto work = [&](Multiprocessor& multiprocessor) {
    for (std::uint64_t turn = 0; !launch.stopped() && (turn = next_turn++) < blocks;) {
      multiprocessor.run_block(turn, false);
    }
  };
  std::vector<std::thread> helpers;
  for (int core = 1; core < usable_cores(); ++core) {
    helpers.emplace_back([&] {
      Multiprocessor& multiprocessor = Multiprocessor::of_this_thread();
      multiprocessor.begin_launch(launch);
      work(multiprocessor);
    });
  }
  work(own);
  for (std::thread& helper : helpers) helper.join();
}

SiteCounts site_counts(Block& block, const SiteTally& tally, double scale) {
  const auto scaled = [&](std::uint64_t count) {
    return static_cast<std::uint64_t>(std::llround(static_cast<double>(count) * scale));
  };
  const Counts& counts = tally.counts;
  LineCounts line;
  line.traffic = static_cast<Traffic>(block.sites[tally.site].event);
  line.counts = {scaled(counts.requests), scaled(counts.cost), scaled(counts.least_cost),
                 scaled(counts.bytes)};
  line.worst = tally.worst;

  const std::uintptr_t address = line.worst.offsets.at(std::countr_zero(line.worst.lanes));
  const Array& array =
      *(is_shared(line.traffic) ? block.shared.find(address) : block.launch->memory.find(address));
  line.array = array.name;
  line.operand = array.operand;
  for (const int lane : LanesOf{line.worst.lanes}) {
    line.worst.offsets.at(lane) = array.offset_of(line.worst.offsets.at(lane));
  }
  return {block.sites.backtrace(tally.site), line};
}

void run_grid(RunningLaunch& launch, Device& device) {
  const GlobalMemory::Unlock unlock(device.memory);
  const Watchdog watchdog;
  Multiprocessor& own = Multiprocessor::of_this_thread();
  own.begin_launch(launch);
  const std::uint64_t traced = run_traced(launch, own, device);
  run_untraced(launch, own, traced);

  if (launch.uses_atomics)
    device.journal.add_note("Atomics are checked, but their cost is not in the counts.");

  const LaunchConfig& config = launch.config;
  Launch record{.kernel = launch.kernel,
                .location = {config.place.file, config.place.line},
                .grid = extent_of(config.grid),
                .block = extent_of(config.block),
                .shared_bytes = config.shared_bytes,
                .blocks_counted = launch.stopped() ? 0 : traced};
  const double scale = static_cast<double>(record.blocks()) / static_cast<double>(traced);
  std::vector<SiteCounts> sites;
  for (const SiteTally& tally : own.end_launch()) {
    if (!launch.stopped()) sites.push_back(site_counts(own.block(), tally, scale));
  }
  if (launch.maps_touches && !launch.stopped()) {
    for (TouchRecorder& recorder : launch.touches) recorder.hand_over(record.maps);
    record.idle_threads = record.threads() - launch.busy_threads;
  }
  device.journal.add_launch(std::move(record), std::move(sites));
}

}  // namespace

void launch(const LaunchConfig& config, const KernelCall& call) {
  if (running_lane != nullptr) {
    const InRuntime in_runtime;
    in_runtime.lane().multiprocessor->block().abandon(
        in_runtime.lane(),
        {"unsupported",
         "The emulator does not support dynamic parallelism.",
         {{config.place, "a launch inside a kernel"}}},
        cudaErrorNotSupported);
  }
  Device::call([&](Device& device) {
    RunningLaunch launch(altered(config, device.options.experiment), call, device.memory);
    launch.shared_limit = shared_limit(device, call);
    launch.maps_touches = device.journal.launches() < device.options.mapped_launches;
    launch.loop_budget = device.options.loop_iterations;
    if (const std::optional<Finding> refusal = broken_limit(launch)) {
      device.report({*refusal});
      return cudaErrorInvalidValue;
    }
    if (device.options.experiment == Experiment::limits_only) return cudaSuccess;
    run_grid(launch, device);
    device.report(launch.findings());
    // A refused launch leaves the device usable. A kernel that dies takes the device with it.
    if (launch.error() != cudaErrorInvalidValue) device.sticky_error = launch.error();
    return launch.error();
  });
}

}  // namespace warpbook::emulator
