// Exercise 15.3: A variance in one pass.
//
// Each row holds one sensor's readings, which lie within 1 of some level. The level may be as far
// out as 1,000. This kernel finds each row's standard deviation, and far from zero it is badly
// wrong. The lesson's cure takes the mean first, but these rows are too long to keep, and you may
// read them only once.
//
// Budget: no FP64, and 31,000 sectors for 4 x 60,000 floats. Change about two lines.

__device__ float warp_sum(float value) {
  for (int distance = 16; distance > 0; distance /= 2)
    value += __shfl_xor_sync(0xffffffff, value, distance);
  return value;
}

// A warp takes a row.
__global__ void spread(const float* in, float* out, int cols) {
  in += size_t(blockIdx.x) * cols;
  float sum = 0;
  float squares = 0;
  for (int col = threadIdx.x; col < cols; col += 32) {
    const float value = in[col];
    sum += value;
    squares += value * value;
  }
  const float mean = warp_sum(sum) / cols;
  const float variance = warp_sum(squares) / cols - mean * mean;
  if (threadIdx.x == 0) out[blockIdx.x] = sqrtf(fmaxf(variance, 0));
}

void deviations(const float* in, float* out, int rows, int cols) {
  spread<<<rows, 32>>>(in, out, cols);
}
