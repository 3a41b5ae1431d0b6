#include "common/emulator/device/launcher.h"

#include <algorithm>

#include "common/base/text.h"
#include "common/emulator/checks/breakpoint.h"
#include "common/emulator/checks/check.h"
#include "common/emulator/checks/counts.h"
#include "common/emulator/checks/touches.h"
#include "common/emulator/device/memory_calls.h"

namespace warpbook::emulator {
namespace {

/// Two names for dynamic shared memory may be meant, so they are mentioned only beside a fault.
std::vector<Finding> findings_in(const Grid& grid) {
  std::vector<Finding> findings = grid.findings();
  const auto& names = grid.code.extern_names;
  if (names.size() < 2) return findings;
  for (Finding& finding : findings) {
    finding.advice += fmt::format(
        " Every extern __shared__ array starts at the same address, so {} overlap. To have "
        "several, declare one, and point into it.",
        join({names.begin(), names.end()}, " and "));
  }
  return findings;
}

}  // namespace

protocol::Reply Launcher::launch(Kernel& kernel, const protocol::RunKernel& call,
                                 const protocol::Message& message) {
  pending_ = {{&kernel, call, std::string(message.data)}};
  protocol::Reply all;
  while (!pending_.empty() && all.sticky_error == cudaSuccess) {
    Pending next = std::move(pending_.front());
    pending_.pop_front();
    const bool is_child = next.parents_line.has_value();
    const protocol::Reply reply = start(std::move(next), message);
    all.data += reply.data;
    all.sticky_error = reply.sticky_error;
    if (!is_child || reply.sticky_error != cudaSuccess) all.error = reply.error;
  }
  return all;
}

/// Each runs once its parent has ended, which is one of the orders that CUDA allows.
void Launcher::queue_children(Kernel& parent, std::vector<ChildLaunch> children) {
  if (children.empty()) return;
  journal_.add_note(
      "Kernels that a kernel launches were not checked for races with it, or with each other.");
  std::stable_partition(children.begin(), children.end(),
                        [](const ChildLaunch& child) { return !child.is_tail; });
  for (auto child = children.rbegin(); child != children.rend(); ++child) {
    const ptx::Function& function = parent.module().kernel_at(child->kernel);
    pending_.push_front(
        {&child_kernels_.try_emplace(&function, parent.module(), function).first->second,
         {0, child->grid, child->block, child->shared_bytes, 0},
         std::move(child->arguments),
         child->launched_at});
  }
}

protocol::Reply Launcher::start(Pending pending, const protocol::Message& message) {
  Kernel& kernel = *pending.kernel;
  const protocol::RunKernel& call = pending.call;
  std::string& arguments = pending.arguments;
  arguments.resize(parameter_offsets(kernel.function()).back());
  Array parameters({.space = Space::parameters,
                    .name = "the arguments",
                    .bytes = arguments.size(),
                    .usable_bytes = arguments.size()},
                   parameter_region.start + margin);
  parameters.data = reinterpret_cast<std::byte*>(arguments.data());

  Heap heap(memory_);
  KernelLaunch launch{.kernel = kernel.name(),
                      .grid = altered_grid(call.grid, call.block, options_.experiment),
                      .block = call.block,
                      .shared_bytes = call.shared_bytes,
                      .launched_at = pending.parents_line ? Backtrace{} : message.where,
                      .parents_line = pending.parents_line,
                      .memory = memory_,
                      .heap = heap,
                      .parameters = parameters,
                      .schedule = options_.schedule,
                      .loop_iterations = options_.loop_iterations,
                      .most_instructions = options_.most_instructions,
                      .may_wait = kernel.optimised().may_wait(),
                      .interrupted = &interrupted_};
  KernelLimits limits = kernel.limits();
  if (const std::optional<Finding> refusal = broken_limit(launch, limits)) {
    journal_.add_findings({*refusal});
    return {cudaErrorInvalidValue};
  }
  limits.allows_large_clusters = call.allows_large_clusters != 0;
  if (limits.cluster != Extent{}) launch.cluster = limits.cluster;
  if (call.cluster != decltype(call.cluster){})
    std::ranges::copy(call.cluster, launch.cluster.begin());
  if (const std::optional<Finding> refusal = broken_cluster(launch, limits)) {
    journal_.add_findings({*refusal});
    return {cudaErrorInvalidClusterSize};
  }
  launch.resident_blocks =
      static_cast<std::size_t>(std::max(roomy_multiprocessors, multiprocessors())) *
      resident_blocks(volume(launch.block), limits.static_shared_bytes + launch.shared_bytes);
  if (call.is_cooperative != 0) {
    if (const std::optional<Finding> refusal = too_many_blocks(launch)) {
      journal_.add_findings({*refusal});
      return {cudaErrorCooperativeLaunchTooLarge};
    }
    launch.workspace = cleared_workspace();
  }
  if (options_.experiment == Experiment::limits_only) return {};
  kernel.name_arrays(launch);
  timeline_.begin(message.stream, "the kernel " + launch.kernel, message.where);
  journal_.activities.add(timeline_, Activity::Kind::kernel);
  warnings_.launched();
  IdleLaunches::Key key{&kernel.optimised(),
                        launch.grid,
                        launch.block,
                        launch.shared_bytes,
                        arguments,
                        launch.launched_at,
                        timeline_.latest()->device,
                        timeline_.has_several_streams()};
  const IdleLaunches::Effects* const idle = idle_launches.find(key);
  if (idle == nullptr || pending.parents_line || launch.has_clusters())
    return run(kernel, launch, std::move(key));
  journal_.add_launch(idle->counts, launch.launched_at);
  note_uses(idle->uses);
  return {};
}

protocol::Reply Launcher::run(Kernel& kernel, KernelLaunch& launch, IdleLaunches::Key key) {
  Code* const unoptimised = code_to_check(kernel);
  if (unoptimised != nullptr && launch.schedule == 0)
    launch.schedule = trials_.telling_schedule(kernel.optimised(), *unoptimised, launch);
  Snapshot snapshot(++snapshots_, launch.is_large());
  // A program that launches again and again gets smaller samples after the first few.
  Sample sample(options_.traced_accesses /
                (traced_accesses_ / 4 < options_.traced_accesses ? 1 : 64));

  Grid first(kernel.optimised(), launch,
             unoptimised == nullptr ? Grid::Pass::only : Grid::Pass::first, snapshot, sample);
  if (unoptimised != nullptr) first.first_run_state = Array::written + 1 + snapshots_ % 251;
  Footprint footprint;
  NonFinite non_finite;
  Launch counts = count(first, kernel, footprint, non_finite);
  traced_accesses_ += first.traced_blocks * sample.block_accesses();
  const bool is_idle = options_.warns && !snapshot.differs();
  if (!is_idle) idle_launches.forget_all();

  const std::unique_ptr<Grid> faulty =
      unoptimised == nullptr ? nullptr : run_again(*unoptimised, first, non_finite);
  // What goes wrong in optimised code is often put on the wrong line, so it is the last resort.
  const Grid& believed = faulty ? *faulty : first;
  if (faulty || unoptimised == nullptr || first.error() != cudaSuccess)
    journal_.add_findings(findings_in(believed));

  std::vector<ArrayUse> uses = uses_in(first, footprint);
  note_uses(uses);
  if (kernel.is_library())
    journal_.add_note(
        "Thrust's and CUB's own kernels were checked only for bad addresses and for getting "
        "stuck.");
  if (options_.warns && !faulty && first.error() == cudaSuccess && !interrupted_) {
    warnings_.stored(non_finite);
    if (unoptimised != nullptr && !launch.has_clusters())
      trials_.question_grid(kernel.optimised(), launch, footprint);
    if (is_idle && !first.runs_in_order() && !launch.parents_line && !options_.breakpoint)
      idle_launches.add(std::move(key), {std::move(counts), std::move(uses)});
  }
  launch.heap.settle(believed.requests.allocated, believed.requests.freed);
  queue_children(kernel, believed.requests.children);
  const cudaError_t error = interrupted_                      ? cudaErrorLaunchTimeout
                            : believed.error() != cudaSuccess ? believed.error()
                                                              : first.error();
  return {.error = error, .data = believed.printed(), .sticky_error = error};
}

Code* Launcher::code_to_check(Kernel& kernel) const {
  if (options_.experiment == Experiment::values_only) return nullptr;
  return kernel.unoptimised(options_.breakpoint ? std::optional(options_.breakpoint->location)
                                                : std::nullopt);
}

/// Checks as much of the launch as the budget allows. If a run of every block finds faults, that
/// run is returned, and the program goes on from the results that they describe.
std::unique_ptr<Grid> Launcher::run_again(Code& unoptimised, const Grid& first,
                                          NonFinite& non_finite) {
  const auto share = interrupted_ ? CheckBudget::Share::none : share_to_check(first);
  if (share == CheckBudget::Share::none) return nullptr;
  const bool is_thinned = share == CheckBudget::Share::some_blocks;
  Sample thin_sample(options_.traced_accesses / 8);  // A run that uses it is never returned.
  auto second = std::make_unique<Grid>(unoptimised, first.launch, Grid::Pass::second,
                                       first.snapshot, is_thinned ? thin_sample : first.sample);
  second->first_run_state = first.first_run_state;
  second->is_thinned = is_thinned;
  second->wanted_block = non_finite.block;
  if (first.error() == cudaErrorLaunchTimeout) second->endless_block = first.stopping_block();
  check(*second, non_finite);
  if (is_thinned) journal_.add_findings(second->findings());
  if (is_thinned || second->findings().empty()) return nullptr;
  first.snapshot.adopt();
  idle_launches.forget_all();
  return second;
}

CheckBudget::Share Launcher::share_to_check(const Grid& first) {
  const RuntimeRequests& requests = first.requests;
  if (!options_.warns || options_.breakpoint || first.error() != cudaSuccess ||
      !first.findings().empty() || !requests.allocated.empty() || !requests.freed.empty() ||
      !requests.children.empty())
    return CheckBudget::Share::all;
  const CheckBudget::Share share = check_budget_.spend(first, options_.checked_work);
  if (share == CheckBudget::Share::none) {
    journal_.add_note(
        fmt::format("The program is long, so some launches of {} were checked only for bad "
                    "addresses, for getting stuck, and against other streams.",
                    first.launch.kernel));
  }
  return share;
}

void Launcher::note_uses(const std::vector<ArrayUse>& uses) {
  for (const auto& [array, use, ranges, place] : uses) {
    if (use != Use::reads) {
      warnings_.written(*array, ranges);
      for (const Range& range : ranges) mark_written(*array, range.begin, range.end - range.begin);
    }
    uses_.add(*array, use, ranges, place);
  }
}

std::vector<ArrayUse> Launcher::uses_in(const Grid& grid, const Footprint& footprint) {
  std::vector<ArrayUse> uses;
  const int device = timeline_.latest()->device;
  for (const auto& [key, bits] : footprint.uses) {
    Array& array = *memory_.find(key.first);
    if (array.start == grid.launch.workspace || array.is_from_heap) continue;
    const Location& line = grid.code.location_of(*bits.first_op);
    const std::optional<Location> place = line.file.empty() ? std::nullopt : std::optional(line);
    if (array.space == Space::device && array.device != device &&
        !peers.contains({device, array.device})) {
      journal_.add_findings(
          {{"out_of_bounds",
            fmt::format("{} runs on device {}, but uses {}, which is in the memory of device {}.",
                        grid.launch.kernel, device, array.name, array.device),
            {launch_mark(grid.launch), {place, {}, "the access"}, origin_mark(array)},
            "Call cudaSetDevice before each allocation and each launch. To share a buffer, copy it "
            "with cudaMemcpyPeer, or call cudaDeviceEnablePeerAccess."}});
    }
    Ranges ranges = bits.ranges();
    // An array that gets one result from each block often has room to spare.
    const bool has_block_results =
        volume(grid.launch.block) > 1 &&
        bytes_in(ranges) <= volume(grid.launch.grid) * array.element_bytes;
    if (key.second != Use::reads)
      array.may_have_gaps |= grid.code.scatters || place == std::nullopt || has_block_results;
    uses.push_back({&array, key.second, std::move(ranges), place});
  }
  return uses;
}

Launch Launcher::count(Grid& grid, Kernel& kernel, Footprint& footprint, NonFinite& non_finite) {
  const KernelLaunch& launch = grid.launch;
  Launch record{.kernel = launch.kernel,
                .location = launch.parents_line.value_or(Location{}),
                .grid = launch.grid,
                .block = launch.block,
                .shared_bytes = launch.shared_bytes,
                .static_shared_bytes = grid.code.static_shared_bytes,
                .is_library = kernel.is_library()};
  const Launch uncounted = record;
  const bool is_listed = journal_.would_list(record, launch.launched_at);
  const bool wants_estimates = is_listed && !options_.cards.empty();
  const bool is_estimated = wants_estimates && !grid.code.works_asynchronously;
  if (wants_estimates && !is_estimated) {
    journal_.add_note(fmt::format(
        "{} has no estimate: the model knows nothing of wgmma, TMA, mbarriers or clusters.",
        launch.kernel));
  }
  if (is_estimated) {
    estimator_.begin(grid, kernel.module().optimised().text_around(kernel.function()),
                     kernel.function().name, options_);
  }
  grid.run([&] {
    Grid::Observers observers = basic_checks(grid);
    observers.push_back(write_marker(grid));
    observers.push_back(footprint_taker(footprint, timeline_.has_several_streams()));
    if (options_.warns) observers.push_back(non_finite_spotter(non_finite));
    if (is_listed) observers.push_back(counter(grid, record));
    if (is_estimated) observers.push_back(estimator_.observer(grid));
    if (journal_.launches() < options_.mapped_launches)
      observers.push_back(touch_mapper(grid, record));
    return observers;
  });
  record.blocks_counted = grid.traced_blocks;
  scale_up(record);
  if (is_estimated && grid.error() == cudaSuccess)
    record.estimates = estimator_.finish(grid, options_.cards);
  std::erase_if(record.maps, [](const TouchMap& map) { return map.threads.empty(); });
  journal_.add_launch(grid.error() == cudaSuccess ? record : uncounted, launch.launched_at);
  return record;
}

void Launcher::check(Grid& grid, NonFinite& non_finite) {
  const bool has_copies = std::any_of(grid.code.ops.begin(), grid.code.ops.end(),
                                      [](const Op& op) { return op.role == Role::copy; });
  grid.run([&] {
    Grid::Observers observers = basic_checks(grid);
    if (has_copies) observers.push_back(async_copy_check(grid));
    if (grid.code.works_asynchronously) {
      for (const auto make : {async_proxy_check, accumulator_check})
        observers.push_back(make(grid));
    }
    if (grid.launch.has_clusters()) observers.push_back(cluster_check(grid));
    for (const auto make : {input_check, barrier_check, race_check, unwritten_check})
      observers.push_back(make(grid));
    if (non_finite.block) observers.push_back(non_finite_tracer(grid, non_finite));
    if (options_.breakpoint)
      observers.push_back(breakpoint_watcher(grid, *options_.breakpoint, journal_.stops()));
    return observers;
  });
  if (grid.error() == cudaSuccess && grid.compared_blocks < volume(grid.launch.grid)) {
    journal_.add_note(fmt::format(
        "{} is large, so only the blocks at both ends of its grid, and a sample "
        "between, were checked for {}.",
        grid.launch.kernel,
        grid.is_thinned ? "races, barriers and unwritten values" : "races in global memory"));
  }
}

Address Launcher::cleared_workspace() {
  constexpr std::size_t bytes = 64;
  if (workspace_ == nullptr)
    workspace_ = memory_.allocate(Space::variable, bytes, /*is_variable=*/true);
  if (workspace_ == nullptr) throw std::bad_alloc();
  std::fill_n(workspace_->data, bytes, std::byte{0});
  return workspace_->start;
}

}  // namespace warpbook::emulator
