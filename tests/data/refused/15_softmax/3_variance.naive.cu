__device__ float warp_sum(float value) {
  for (int distance = 16; distance > 0; distance /= 2) value += __shfl_xor_sync(0xffffffff, value, distance);
  return value;
}

// A warp takes a row.
__global__ void spread(const float* in, float* out, int cols) {
  in += size_t(blockIdx.x) * cols;
  float level = 0;
  for (int col = threadIdx.x; col < cols; col += 32) level += in[col] - in[0];
  level = in[0] + warp_sum(level) / cols;
  float sum = 0;
  float squares = 0;
  for (int col = threadIdx.x; col < cols; col += 32) {
    const float value = in[col] - level;
    sum += value;
    squares += value * value;
  }
  const float mean = warp_sum(sum) / cols;
  const float variance = warp_sum(squares) / cols - mean * mean;
  if (threadIdx.x == 0) out[blockIdx.x] = sqrtf(fmaxf(variance, 0));
}

void deviations(const float* in, float* out, int rows, int cols) { spread<<<rows, 32>>>(in, out, cols); }
