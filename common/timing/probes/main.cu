// Prints the card file of one GPU, for `warpbook record`.

#include <cstdio>
#include <string>
#include <vector>

#include "common/base/command_line.h"
#include "common/cuda/card_file.h"
#include "common/cuda/check.h"
#include "common/cuda/device.h"
#include "common/timing/probes/probes.h"
#include "common/timing/statistics.h"
#include "common/timing/stopwatch.h"

namespace warpbook {
namespace {

__global__ void wait_clocks(long long clocks) {
  const long long start = clock64();
  while (clock64() - start < clocks) {
  }
}

/// As far as its driver describes it.
CardConstants describe(const DeviceFacts& device, int index) {
  cudaDeviceProp limits{};
  check(cudaGetDeviceProperties(&limits, index));
  CardConstants card{.title = device.name,
                     .is_measured = true,
                     .source = "warpbook record, with CUDA " +
                               std::to_string(CUDART_VERSION / 1000) + "." +
                               std::to_string(CUDART_VERSION / 10 % 100),
                     .capability = device.capability};
  card.multiprocessors = device.multiprocessors;
  card.l2_mib = static_cast<double>(device.l2_bytes) / (1 << 20);
  // The largest chips have two halves, which no call tells of.
  card.l2_parts =
      device.capability == 80 || device.capability / 10 == 9 || device.capability / 10 == 10 ? 2
                                                                                             : 1;
  card.warps = limits.maxThreadsPerMultiProcessor / 32.0;
  card.blocks = limits.maxBlocksPerMultiProcessor;
  card.shared_kib = static_cast<double>(limits.sharedMemPerMultiprocessor) / 1024;
  return card;
}

CardConstants measure(int index) {
  const DeviceFacts device = select_device(index);
  CardConstants card = describe(device, index);
  Stopwatch stopwatch(device.l2_bytes);
  const auto seconds = [&](const std::function<void()>& work) {
    std::vector<double> samples(5);
    for (double& sample : samples) sample = stopwatch.seconds(work, Cache::cold);
    return median(samples);
  };
  constexpr long long clocks = 50'000'000;  // Long enough for an idle card's clock to rise.
  card.clock_mhz = clocks / seconds([] { wait_clocks<<<1, 1>>>(clocks); }) / 1e6;

  const Bench bench{card, seconds, 1024};
  probe_arithmetic(bench);
  probe_memory(bench);
  probe_launches(bench);
  return card;
}

}  // namespace
}  // namespace warpbook

int main(int argc, char** argv) {
  using namespace warpbook;
  return report_errors([&] {
    std::string device = "0";
    CommandLine line("warpbook-card", "Measures a GPU's constants, and prints its card file.");
    line.option("--device", "N", device, "Which GPU, from 0.");
    if (!line.parse({argv + 1, argv + argc})) return ExitStatus::success;
    std::fputs(card_file_text(measure(whole_number(device, "--device", 0, 1023))).c_str(), stdout);
    return ExitStatus::success;
  });
}
