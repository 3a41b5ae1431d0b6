// Nearly double precision from FP32 units alone: a value is the sum of a float and a far smaller
// one.

namespace {

struct Pair {
  float high;
  float low;
};

__host__ __device__ constexpr Pair pair_of(double value) {
  return {float(value), float(value - float(value))};
}

// The rounded sum, and exactly what the rounding lost.
__device__ Pair exact_sum(float a, float b) {
  const float sum = a + b;
  const float from_b = sum - a;
  return {sum, (a - (sum - from_b)) + (b - from_b)};
}

// The same for a product. A fused multiply-add rounds only once, at its end, so it can find the
// loss.
// __fmul_rn keeps the compiler from fusing this multiplication into a later addition.
__device__ Pair exact_product(float a, float b) {
  const float product = __fmul_rn(a, b);
  return {product, fmaf(a, b, -product)};
}

__device__ Pair multiply_add(Pair a, Pair b, Pair c) {
  const Pair product = exact_product(a.high, b.high);
  const Pair sum = exact_sum(product.high, c.high);
  const float low = fmaf(a.high, b.low, fmaf(a.low, b.high, product.low + sum.low + c.low));
  // Moves what it can into the high part, so that the low one stays small.
  const float high = sum.high + low;
  return {high, low - (high - sum.high)};
}

__global__ void in_pairs(const double* in, double* out, int count, int steps) {
  const size_t index = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (index >= size_t(count)) return;
  constexpr Pair factor = pair_of(0.999);
  constexpr Pair term = pair_of(0.001);
  Pair x = pair_of(in[index]);
#pragma unroll 8
  for (int step = 0; step < steps; ++step) x = multiply_add(x, factor, term);
  out[index] = double(x.high) + x.low;
}

}  // namespace

void relax_in_pairs(const double* in, double* out, int count, int steps) {
  in_pairs<<<(count - 1) / 256 + 1, 256>>>(in, out, count, steps);
}
