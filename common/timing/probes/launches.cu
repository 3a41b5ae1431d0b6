#include "common/timing/probes/probes.h"

namespace warpbook {
namespace {

__global__ void do_nothing() {}

}  // namespace

void probe_launches(const Bench& bench) {
  const auto blocks = static_cast<int>(bench.card.multiprocessors) * 4 * bench.turns;
  bench.card.block_clocks = bench.clocks([&] { do_nothing<<<blocks, 32>>>(); }) / 4 / bench.turns;

  const auto seconds_for = [&](int launches) {
    return bench.seconds([&] {
      for (int launch = 0; launch < launches; ++launch) do_nothing<<<1, 32>>>();
    });
  };
  constexpr int more = 16;  // Few enough that the host has queued them all before the first starts.
  bench.card.launch_microseconds = (seconds_for(1 + more) - seconds_for(1)) / more * 1e6;
}

}  // namespace warpbook
