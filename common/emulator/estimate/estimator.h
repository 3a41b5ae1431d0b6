/// @file
/// Takes one launch at a time from its first run to its estimates.
#pragma once

#include <future>

#include "common/emulator/checks/checks.h"
#include "common/emulator/emulator.h"
#include "common/emulator/estimate/registers.h"
#include "common/emulator/estimate/trace.h"

namespace warpbook::emulator {

class Estimator {
 public:
  /// Before the grid runs. `ptx` is the file that defines the kernel, and must outlive this object.
  void begin(const Grid& grid, const std::string& ptx, std::string_view kernel,
             const Options& options);

  /// One for each core.
  NewObserver observer(Grid& grid);

  std::vector<Estimate> finish(const Grid& grid, const std::vector<CardConstants>& cards);

 private:
  /// What a kernel's launches have in common.
  struct Known {
    std::vector<OpCost> costs;
    /// By compute capability. ptxas works while the kernel runs.
    std::map<int, std::shared_future<Registers>> registers;
    int launches = 0;
  };

  std::map<const Code*, Known> kernels_;
  double effort_ = 1;
  Trace trace_;
};

}  // namespace warpbook::emulator
