#include "chapters/04_fp64_ratio/rates.h"

#include <cmath>

#include "common/cuda/buffer.h"
#include "common/timing/statistics.h"

using namespace warpbook;

namespace {

void verify_one_round(const ChainKernel& kernel) {
  const DeviceBuffer<double> ends(32);
  const DeviceBuffer<long long> clocks(1);
  kernel.launch({1, 32, 1, 0, ends.data(), clocks.data()});
  check_launch();
  double expected = 0;
  for (int chain = 0; chain < kernel.chains; ++chain) {
    double value = first_value + chain;
    for (int step = 0; step < steps_per_round; ++step) value = kernel.exact_step(value);
    expected += value;
  }
  for (const double end : ends.download()) {
    if (std::abs(end - expected) <= kernel.tolerance) continue;
    throw Error(std::string(kernel.name) + " gave " + std::to_string(end) + " in place of " +
                std::to_string(expected) + ".");
  }
}

}  // namespace

std::optional<Rate> measure_rate(Lab& lab, const ChainKernel& kernel, int warps) {
  int device = 0;
  int most_shared = 0;
  check(cudaGetDevice(&device));
  check(cudaDeviceGetAttribute(&most_shared, cudaDevAttrMaxSharedMemoryPerBlockOptin, device));
  const int blocks = lab.gpu() != nullptr ? lab.gpu()->multiprocessors : 1;
  const DeviceBuffer<double> ends(std::size_t(blocks) * warps * 32);
  const DeviceBuffer<long long> clocks(blocks);
  // Milliseconds at full rate, and still under a tenth of a second at a 64th of it.
  const int rounds = 4096 / kernel.chains / (kernel.tolerance > 0 ? 8 : 1);
  const ChainLaunch how{blocks,      warps * 32,   rounds, std::size_t(most_shared),
                        ends.data(), clocks.data()};
  const double block_results =
      1.0 * how.threads * rounds * steps_per_round * kernel.chains * kernel.results_per_step;

  const auto readings = [&] {
    const std::vector<long long> counts = clocks.download();
    const double typical = median({counts.begin(), counts.end()});
    return Figures{{"clocks", typical},
                   {"results_per_clock", block_results / typical},
                   {"operations", 2 * block_results * blocks}};
  };
  const auto time =
      lab.probe("rate/" + std::string(kernel.name) + "/" + to_text(Shape{kernel.chains, warps}),
                {[&] { verify_one_round(kernel); }, [&] { kernel.launch(how); }, readings});
  if (!time) return std::nullopt;
  return Rate{time->counters.at("results_per_clock"),
              time->counters.at("clocks") / time->seconds() / 1e6,
              block_results * blocks / time->seconds()};
}
