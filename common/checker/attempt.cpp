#include "common/checker/attempt.h"

#include <algorithm>

#include "common/verify/workbench.h"

namespace warpbook {

Attempt::Attempt(const Submission& submitted, const Shape& shape, std::uint64_t seed,
                 emulator::Experiment experiment)
    : posed(submitted.problem, shape, seed) {
  // Room for a block with a 256 x 256 tile to walk the longest extent, and to spare. On a small
  // shape, an endless loop is then caught in about a second.
  const std::uint64_t longest = *std::max_element(shape.begin(), shape.end());
  emulator::configure({.loop_iterations = 6'000'000 + 80'000 * longest,
                       .print_faults = false,
                       .experiment = experiment});
  outcome = Workbench(posed).verify(submitted.call);
  if (!outcome.output) revive_device();
}

}  // namespace warpbook
