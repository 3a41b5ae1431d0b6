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
  /// Before the grid runs. `ptx` is the file that defines the kernel.
  void begin(const Grid& grid, const std::string& ptx, std::string_view kernel,
             const Options& options);

  /// One for each core.
  NewObserver observer(Grid& grid);

  std::vector<Estimate> finish(const Grid& grid, const std::vector<CardConstants>& cards);

 private:
  /// ptxas works while the kernel runs.
  using Assembly = std::shared_future<std::map<std::string, Registers>>;

  /// What a kernel's launches have in common.
  struct Known {
    std::vector<OpCost> costs;
    std::string name;
    std::map<int, Assembly> assemblies;  ///< By compute capability.
    int launches = 0;
  };

  std::map<const Code*, Known> kernels_;
  /// By the file's text, the kernel if it is compiled alone, and the compute capability.
  std::map<std::tuple<const std::string*, std::string, int>, Assembly> assemblies_;
  std::size_t bytes_assembled_ = 0;
  double effort_ = 1;
  Trace trace_;
};

}  // namespace warpbook::emulator
