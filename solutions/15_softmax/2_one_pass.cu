// Both sums are made of the same powers, so one correction serves both.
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
__global__ void weigh_columns(const float* in, float* out, int cols) {
  in += size_t(blockIdx.x) * cols;
  float largest = -FLT_MAX;
  float total = 0;
  float moment = 0;
  for (int col = threadIdx.x; col < cols; col += 32) {
    const float value = in[col];
    const float larger = fmaxf(largest, value);
    const float correction = expf(largest - larger);
    const float power = expf(value - larger);
    total = total * correction + power;
    moment = moment * correction + power * col;
    largest = larger;
  }
  const float correction = expf(largest - warp_max(largest));
  total = warp_sum(total * correction);
  moment = warp_sum(moment * correction);
  if (threadIdx.x == 0) out[blockIdx.x] = total == 0 ? 0 : moment / total;
}

void mean_position(const float* in, float* out, int rows, int cols) {
  weigh_columns<<<rows, 32>>>(in, out, cols);
}
