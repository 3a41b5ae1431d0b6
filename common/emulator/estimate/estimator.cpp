#include "common/emulator/estimate/estimator.h"

#include "common/emulator/estimate/model.h"
#include "common/emulator/estimate/tracer.h"

namespace warpbook::emulator {

void Estimator::begin(const Grid& grid, const std::string& ptx, std::string_view kernel,
                      const Options& options) {
  Known& known = kernels_[&grid.code];
  if (known.costs.empty()) known.costs = costs_of(grid.code);
  for (const CardConstants& card : options.cards) {
    if (known.registers.contains(card.capability)) continue;
    known.registers[card.capability] =
        std::async(std::launch::async, count_registers, options.ptxas, std::cref(ptx),
                   std::string(kernel), card.capability);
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
    estimates.push_back(
        estimate_of(grid, trace_, known.costs, card, known.registers.at(card.capability).get()));
  }
  trace_ = {};
  return estimates;
}

}  // namespace warpbook::emulator
