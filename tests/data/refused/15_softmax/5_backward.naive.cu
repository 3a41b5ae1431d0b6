__device__ float warp_sum(float value) {
  for (int distance = 16; distance > 0; distance /= 2) value += __shfl_xor_sync(0xffffffff, value, distance);
  return value;
}

__global__ void backward(const float* y, const float* dy, float* dx, int cols) {
  const size_t start = size_t(blockIdx.x) * cols;
  float dot = 0;
  for (int col = threadIdx.x; col < cols; col += 32) dot += y[start + col] * dy[start + col];
  dot = warp_sum(dot);
  for (int col = threadIdx.x; col < cols; col += 32) dx[start + col] = y[start + col] * (dy[start + col] - dot);
}

void softmax_backward(const float* y, const float* dy, float* dx, int rows, int cols) { backward<<<rows, 32>>>(y, dy, dx, cols); }
