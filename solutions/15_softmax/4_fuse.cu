// The loops have a fixed length and are unrolled, so that each value can have a register.
__device__ float warp_max(float value) {
  for (int distance = 16; distance > 0; distance /= 2)
    value = fmaxf(value, __shfl_xor_sync(0xffffffff, value, distance));
  return value;
}

constexpr int lane_values = 1024 / 32;

__global__ void gate_and_scale_row(const float* in, const float* gates, float* out, int cols) {
  const size_t start = size_t(blockIdx.x) * cols;
  float values[lane_values];
  float largest = 0;
#pragma unroll
  for (int turn = 0; turn < lane_values; ++turn) {
    const int col = turn * 32 + threadIdx.x;
    values[turn] = col < cols ? in[start + col] * gates[start + col] : 0;
    largest = fmaxf(largest, fabsf(values[turn]));
  }
  largest = warp_max(largest);
#pragma unroll
  for (int turn = 0; turn < lane_values; ++turn) {
    const int col = turn * 32 + threadIdx.x;
    if (col < cols) out[start + col] = values[turn] / (largest + 1e-6f);
  }
}

void gate_and_scale(const float* in, const float* gates, float* out, int rows, int cols) {
  gate_and_scale_row<<<rows, 32>>>(in, gates, out, cols);
}
