// The largest value comes out of the sum as a factor, and so out of the logarithm as a term.
#include <cfloat>

__device__ float warp_sum(float value) {
  for (int distance = 16; distance > 0; distance /= 2)
    value += __shfl_xor_sync(0xffffffff, value, distance);
  return value;
}

__device__ float warp_max(float value) {
  for (int distance = 16; distance > 0; distance /= 2)
    value = fmaxf(value, __shfl_xor_sync(0xffffffff, value, distance));
  return value;
}

// A warp takes a row.
__global__ void add_powers(const float* in, float* out, int cols) {
  in += size_t(blockIdx.x) * cols;
  float largest = -FLT_MAX;
  for (int col = threadIdx.x; col < cols; col += 32) largest = fmaxf(largest, in[col]);
  largest = warp_max(largest);

  float total = 0;
  for (int col = threadIdx.x; col < cols; col += 32) total += expf(in[col] - largest);
  total = warp_sum(total);
  if (threadIdx.x == 0) out[blockIdx.x] = largest + logf(total);
}

void log_sum_exp(const float* in, float* out, int rows, int cols) {
  add_powers<<<rows, 32>>>(in, out, cols);
}
