#include <cuda_fp16.h>
#include <mma.h>

#include "common/cuda/buffer.h"
#include "common/timing/probes/probes.h"

namespace warpbook {
namespace {

constexpr int unrolled = 16;

/// Each step waits for the one before it in its own chain, and for no other.
template <int chains, class T, class Step>
__global__ void repeat_step(T* out, T first, T other, int turns) {
  T values[chains];
  for (int chain = 0; chain < chains; ++chain)
    values[chain] = out[(chain * gridDim.x + blockIdx.x) * blockDim.x + threadIdx.x];
#pragma unroll 1
  for (int turn = 0; turn < turns; ++turn) {
#pragma unroll
    for (int step = 0; step < unrolled * chains; ++step)
      values[step % chains] = Step()(values[step % chains], first, other);
  }
  for (int chain = 0; chain < chains; ++chain)
    out[(chain * gridDim.x + blockIdx.x) * blockDim.x + threadIdx.x] = values[chain];
}

struct MultiplyAdd {
  template <class T>
  __device__ T operator()(T value, T factor, T term) const {
    return value * factor + term;
  }
  __device__ __half2 operator()(__half2 value, __half2 factor, __half2 term) const {
    return __hfma2(value, factor, term);
  }
};

struct Square {
  __device__ unsigned operator()(unsigned value, unsigned /*unused*/, unsigned term) const {
    return value * value + term;
  }
};

struct Exponential {
  __device__ float operator()(float value, float /*unused*/, float /*unused*/) const {
    asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(value));  // exp2f adds a test for denormal numbers.
    return value;
  }
};

struct Truncation {
  __device__ float operator()(float value, float /*unused*/, float /*unused*/) const {
    return __int_as_float(__float2int_rz(value));
  }
};

template <class T, class Step>
struct Probe {
  static constexpr int chains = 4;

  explicit Probe(const Bench& given) : bench(given) {
    check(cudaMemset(values.data(), 0, values.bytes()));
  }

  [[nodiscard]] double rate() const {
    return bench.rate(1.0 * bench.turns * unrolled * chains, [&] {
      repeat_step<chains, T, Step>
          <<<bench.blocks(), Bench::block_size>>>(values.data(), T{}, T{}, bench.turns);
    });
  }

  [[nodiscard]] double latency() const {
    const int turns = 4 * bench.turns;
    const auto launch = [&] { repeat_step<1, T, Step><<<1, 32>>>(values.data(), T{}, T{}, turns); };
    return bench.clocks(launch) / turns / unrolled;
  }

  const Bench& bench;
  DeviceBuffer<T> values{std::size_t{chains} * Bench::block_size * bench.blocks()};
};

constexpr int tile = 16;
constexpr int products = 4;

__global__ void repeat_products(float* out, __half value, int turns) {
#if __CUDA_ARCH__ >= 700
  namespace wmma = nvcuda::wmma;
  wmma::fragment<wmma::matrix_a, tile, tile, tile, __half, wmma::row_major> left;
  wmma::fragment<wmma::matrix_b, tile, tile, tile, __half, wmma::col_major> right;
  wmma::fragment<wmma::accumulator, tile, tile, tile, float> sums[products];
  wmma::fill_fragment(left, value);
  wmma::fill_fragment(right, value);
  for (int which = 0; which < products; ++which) wmma::fill_fragment(sums[which], which);
  for (int turn = 0; turn < turns; ++turn) {
    for (auto& sum : sums) wmma::mma_sync(sum, left, right, sum);
  }
  float total = 0;
  for (const auto& sum : sums) {
    for (const float element : sum.x) total += element;
  }
  out[blockIdx.x * blockDim.x + threadIdx.x] = total;
#endif
}

}  // namespace

void probe_arithmetic(const Bench& bench) {
  CardConstants& card = bench.card;
  const Probe<float, MultiplyAdd> fp32(bench);
  card.fp32_results = fp32.rate();
  card.fp32_clocks = fp32.latency();
  const Probe<double, MultiplyAdd> fp64(bench);
  card.fp64_results = fp64.rate();
  card.fp64_clocks = fp64.latency();
  const Probe<float, Exponential> special(bench);
  card.special_results = special.rate();
  card.special_clocks = special.latency();
  card.fp16_results = 2 * Probe<__half2, MultiplyAdd>(bench).rate();
  card.integer_results = Probe<unsigned, Square>(bench).rate();
  card.conversion_results = Probe<float, Truncation>(bench).rate();

  if (card.capability < 70) return void(card.borrowed.emplace_back("tensor_operations"));
  const DeviceBuffer<float> sums(std::size_t{Bench::block_size} * bench.blocks());
  const double operations_per_lane = 2.0 * tile * tile * tile / 32 * products * bench.turns;
  card.tensor_operations = bench.rate(operations_per_lane, [&] {
    repeat_products<<<bench.blocks(), Bench::block_size>>>(sums.data(), __half{}, bench.turns);
  });
}

}  // namespace warpbook
