#include "common/emulator/estimate/estimator.h"

#include "common/emulator/estimate/model.h"
#include "common/emulator/estimate/tracer.h"

namespace warpbook::emulator {

void Estimator::begin(const Grid& grid, const std::string& ptx, std::string_view kernel,
                      const Options& options) {
  Known& known = kernels_[&grid.code];
  if (known.costs.empty()) known.costs = costs_of(grid.code);
  known.name = kernel;
  // Starting ptxas costs more than a small kernel does. But a library's file has many large ones.
  constexpr std::size_t large_file = 256 << 10;
  const std::string alone = ptx.size() > large_file ? known.name : "";
  for (const CardConstants& card : options.cards) {
    Assembly& assembly = assemblies_[{&ptx, alone, card.capability}];
    // Each run reads the whole file again, so a crowd of small launches must do with a guess.
    constexpr std::size_t most_bytes = 32 << 20;
    const bool is_affordable =
        bytes_assembled_ < most_bytes * options.cards.size() || grid.launch.is_large();
    if (!assembly.valid() && is_affordable) {
      bytes_assembled_ += ptx.size();
      assembly = std::async(std::launch::async, count_registers, options.ptxas, ptx, alone,
                            card.capability);
    }
    known.assemblies[card.capability] = assembly;
  }
  // A kernel that is launched again and again gets smaller samples after the first few.
  constexpr int full_samples = 8;
  effort_ = ++known.launches <= full_samples || options.most_instructions > 0 ? 1 : 1.0 / 8;
  trace_ = {};
}

NewObserver Estimator::observer(Grid& grid) {
  return tracer(grid, kernels_.at(&grid.code).costs, effort_, trace_);
}

std::vector<Estimate> Estimator::finish(const Grid& grid, const std::vector<CardConstants>& cards) {
  const Known& known = kernels_.at(&grid.code);
  std::vector<Estimate> estimates;
  estimates.reserve(cards.size());
  for (const CardConstants& card : cards) {
    const Assembly& assembly = known.assemblies.at(card.capability);
    const bool is_counted = assembly.valid() && assembly.get().contains(known.name);
    const Registers registers = is_counted ? assembly.get().at(known.name) : Registers();
    estimates.push_back(estimate_of(grid, trace_, known.costs, card, registers));
  }
  trace_ = {};
  return estimates;
}

}  // namespace warpbook::emulator
