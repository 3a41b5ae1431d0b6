// The emulator's own speed, on a tiled product. Every block is traced, which takes one core.
#include <benchmark/benchmark.h>
#include <sys/resource.h>

#include <limits>

#include "common/cuda/buffer.h"
#include "common/emulator/emulator.h"

namespace {

constexpr int tile = 16;

__global__ void tiled_product(const float* a, const float* b, float* c, int n, int k) {
  __shared__ float a_tile[tile][tile];
  __shared__ float b_tile[tile][tile];
  const int y = threadIdx.y;
  const int x = threadIdx.x;
  const int row = blockIdx.y * tile + y;
  const int col = blockIdx.x * tile + x;
  float sum = 0;
  for (int first = 0; first < k; first += tile) {
    a_tile[y][x] = a[row * k + first + x];
    b_tile[y][x] = b[(first + y) * n + col];
    __syncthreads();
    for (int step = 0; step < tile; ++step) sum += a_tile[y][step] * b_tile[step][x];
    __syncthreads();
  }
  c[row * n + col] = sum;
}

void traced_product(benchmark::State& state) {
  using namespace warpbook;
  const int m = state.range(0);
  constexpr int n = 256;
  constexpr int k = 256;
  const DeviceBuffer<float> a(m * k);
  const DeviceBuffer<float> b(k * n);
  const DeviceBuffer<float> c(m * n);
  check(cudaMemset(a.data(), 0, a.bytes()));
  check(cudaMemset(b.data(), 0, b.bytes()));
  emulator::configure({.traced_accesses = std::numeric_limits<std::int64_t>::max()});

  for ([[maybe_unused]] const auto iteration : state) {
    tiled_product<<<dim3(n / tile, m / tile), dim3(tile, tile)>>>(a.data(), b.data(), c.data(), n,
                                                                  k);
    check_launch();
  }
  const Report report = emulator::take_report();
  std::uint64_t accesses = 0;
  for (const Traffic traffic : all_traffic) accesses += report.total(traffic).requests * warp_lanes;
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  state.counters["accesses"] = {static_cast<double>(accesses), benchmark::Counter::kIsRate};
  state.counters["peak_MiB"] = static_cast<double>(usage.ru_maxrss) / 1024;
}

BENCHMARK(traced_product)->Arg(128)->Arg(1280)->Unit(benchmark::kMillisecond);

}  // namespace

BENCHMARK_MAIN();
