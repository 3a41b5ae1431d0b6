/// @file
/// Runs a launch: once optimised, for its results and its counts, and once unoptimised, on a
/// snapshot, for its faults.
#pragma once

#include "common/emulator/device/buffer_uses.h"
#include "common/emulator/device/check_budget.h"
#include "common/emulator/device/idle_launches.h"
#include "common/emulator/device/kernel.h"
#include "common/emulator/device/trials.h"
#include "common/emulator/estimate/estimator.h"

namespace warpbook::emulator {

class Launcher {
 public:
  Launcher(GlobalMemory& memory, Journal& journal, Timeline& timeline, BufferUses& uses,
           Warnings& warnings, const Options& options, const std::atomic<bool>& interrupted)
      : memory_(memory),
        journal_(journal),
        timeline_(timeline),
        uses_(uses),
        warnings_(warnings),
        options_(options),
        interrupted_(interrupted) {}

  /// Each pair is a device, and another whose memory its kernels may use.
  std::set<std::pair<int, int>> peers;

  /// Whoever changes memory, or what a kernel may do with it, must have these forgotten.
  IdleLaunches idle_launches;

  /// A launch that is refused has an error. A kernel that dies has a sticky one too.
  protocol::Reply launch(Kernel& kernel, const protocol::RunKernel& call,
                         const protocol::Message& message);

  /// Launches get full samples again.
  void renew_budget() { traced_accesses_ = 0; }

 private:
  /// A launch, by the host or by a kernel, that has not run yet.
  struct Pending {
    Kernel* kernel;
    protocol::RunKernel call;
    std::string arguments;
    std::optional<Location> parents_line{};
  };

  protocol::Reply start(Pending pending, const protocol::Message& message);
  protocol::Reply run(Kernel& kernel, KernelLaunch& launch, IdleLaunches::Key key);
  void queue_children(Kernel& parent, std::vector<ChildLaunch> children);
  Launch count(Grid& grid, Kernel& kernel, Footprint& footprint, NonFinite& non_finite);
  Code* code_to_check(Kernel& kernel) const;
  std::unique_ptr<Grid> run_again(Code& unoptimised, const Grid& first, NonFinite& non_finite);
  CheckBudget::Share share_to_check(const Grid& first);
  void check(Grid& grid, NonFinite& non_finite);
  std::vector<ArrayUse> uses_in(const Grid& grid, const Footprint& footprint);
  void note_uses(const std::vector<ArrayUse>& uses);
  Address cleared_workspace();

  GlobalMemory& memory_;
  Journal& journal_;
  Timeline& timeline_;
  BufferUses& uses_;
  Warnings& warnings_;
  const Options& options_;
  const std::atomic<bool>& interrupted_;
  std::deque<Pending> pending_;
  std::map<const ptx::Function*, Kernel> child_kernels_;
  std::uint32_t snapshots_ = 0;
  Trials trials_{snapshots_, warnings_};
  CheckBudget check_budget_;
  Estimator estimator_;
  std::uint64_t traced_accesses_ = 0;
  Array* workspace_ = nullptr;
};

}  // namespace warpbook::emulator
