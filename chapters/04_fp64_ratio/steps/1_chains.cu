// In a chain, each step needs the result of the one before. One chain shows an instruction's
// latency, and many independent ones show its throughput.
#include <cuda_fp16.h>

#include <cmath>

#include "chains.h"

namespace {

// The operands arrive at run time, so that the compiler cannot fold the steps together.
template <class Operation, int Chains, class Value = typename Operation::Value>
__global__ void __launch_bounds__(1024)
    chains(ChainLaunch how, Value one, Value term, float first) {
  Value values[Chains];
  for (int chain = 0; chain < Chains; ++chain) values[chain] = Operation::from(first + chain);

  __syncthreads();
  const long long start = clock64();
#pragma unroll 1
  for (int round = 0; round < how.rounds; ++round) {
#pragma unroll
    for (int step = 0; step < steps_per_round; ++step) {
#pragma unroll
      for (int chain = 0; chain < Chains; ++chain)
        values[chain] = Operation::step(values[chain], one, term);
    }
  }
  __syncthreads();  // The block's time is that of its slowest warp.
  if (threadIdx.x == 0) how.clocks[blockIdx.x] = clock64() - start;

  // A result that nobody used would never be computed.
  double sum = 0;
  for (int chain = 0; chain < Chains; ++chain) sum += Operation::to_double(values[chain]);
  how.ends[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

constexpr float small_term =
    0.0625;  // Adding it is exact in every format, so a lost step would show.

template <class T>
struct Plain {
  using Value = T;
  static constexpr int results = 1;
  static constexpr float term = small_term;
  static __host__ __device__ T from(float value) { return T(value); }
  static __device__ double to_double(T value) { return value; }
};

// Each step reads just one register. Registers have banks too, and two in one bank could halve the
// rate.
template <class T>
struct MultiplyAdd : Plain<T> {
  static constexpr float term = 0x1p-20;  // Small enough that a long run does not overflow.
  static __device__ T step(T value, T /*one*/, T growth) { return fma(value, growth, value); }
  static double exact(double value) { return std::fma(T(value), T(term), T(value)); }
};

// Half precision works on two values at once.
struct HalfMultiplyAdd {
  using Value = __half2;
  static constexpr int results = 2;
  static constexpr float term = small_term;
  static __host__ __device__ Value from(float value) { return __float2half2_rn(value); }
  static __device__ double to_double(Value pair) {
    return (__low2float(pair) + __high2float(pair)) / 2;
  }
  static __device__ Value step(Value value, Value one, Value addend) {
    return __hfma2(value, one, addend);
  }
  static double exact(double value) { return value + small_term; }
};

// Squaring, because the compiler may merge integer steps that only scale and add.
struct IntegerMultiplyAdd : Plain<unsigned> {
  static __device__ unsigned step(unsigned value, unsigned one, unsigned /*term*/) {
    return value * value + one;
  }
  static double exact(double value) { return unsigned(value) * unsigned(value) + 1; }
};

struct Sine : Plain<float> {
  static __device__ float step(float value, float /*one*/, float /*term*/) { return __sinf(value); }
  static double exact(double value) { return std::sin(value); }
};

template <class T>
struct Division : Plain<T> {
  static __device__ T step(T value, T /*one*/, T numerator) { return numerator / value; }
  static double exact(double value) { return small_term / value; }
};

template <class T>
struct Root : Plain<T> {
  static __device__ T step(T value, T /*one*/, T /*term*/) { return sqrt(value); }
  static double exact(double value) { return std::sqrt(value); }
};

template <class Operation, int Chains>
ChainKernel kernel_of(const char* name, double tolerance = 0) {
  const auto launch = [](const ChainLaunch& how) {
    const auto kernel = chains<Operation, Chains>;
    cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                         int(how.shared_bytes));
    kernel<<<how.blocks, how.threads, how.shared_bytes>>>(
        how, Operation::from(1), Operation::from(Operation::term), first_value);
  };
  return {name, Chains, Operation::results, launch, Operation::exact, tolerance};
}

template <class T>
ChainKernel multiply_add(const char* name, int chains) {
  if (chains == 1) return kernel_of<MultiplyAdd<T>, 1>(name);
  if (chains == 2) return kernel_of<MultiplyAdd<T>, 2>(name);
  if (chains == 4) return kernel_of<MultiplyAdd<T>, 4>(name);
  return kernel_of<MultiplyAdd<T>, 8>(name);
}

}  // namespace

ChainKernel fp32_chains(int chains) { return multiply_add<float>("FP32 multiply-add", chains); }
ChainKernel fp64_chains(int chains) { return multiply_add<double>("FP64 multiply-add", chains); }
ChainKernel fp16_chains() { return kernel_of<HalfMultiplyAdd, 8>("FP16 multiply-add"); }
ChainKernel int32_chains() { return kernel_of<IntegerMultiplyAdd, 8>("INT32 multiply-add"); }
ChainKernel sine_chains() { return kernel_of<Sine, 4>("special function", 1e-3); }

// Each of these steps is many instructions, so one chain keeps the loop inside the instruction
// cache.
ChainKernel fp32_division_chains() { return kernel_of<Division<float>, 1>("FP32 division", 1e-4); }
ChainKernel fp32_root_chains() { return kernel_of<Root<float>, 1>("FP32 square root", 1e-4); }
ChainKernel fp64_division_chains() { return kernel_of<Division<double>, 1>("FP64 division", 1e-9); }
ChainKernel fp64_root_chains() { return kernel_of<Root<double>, 1>("FP64 square root", 1e-9); }
