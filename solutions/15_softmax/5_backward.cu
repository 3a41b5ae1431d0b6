// A block holds a row's first 4,096 columns in registers, and reads any others twice.
constexpr int threads = 256;
constexpr int thread_values = 16;

__device__ float warp_sum(float value) {
  for (int distance = 16; distance > 0; distance /= 2)
    value += __shfl_xor_sync(0xffffffff, value, distance);
  return value;
}

__device__ float block_sum(float value) {
  __shared__ float of_warps[threads / 32];
  const int lane = threadIdx.x % 32;
  value = warp_sum(value);
  if (lane == 0) of_warps[threadIdx.x / 32] = value;
  __syncthreads();
  return warp_sum(lane < threads / 32 ? of_warps[lane] : 0);
}

__global__ void backward(const float* y, const float* dy, float* dx, int cols) {
  const size_t start = size_t(blockIdx.x) * cols;
  const int first_left_over = threads * thread_values + threadIdx.x;
  float held_y[thread_values];
  float held_dy[thread_values];
  float dot = 0;
#pragma unroll
  for (int turn = 0; turn < thread_values; ++turn) {
    const int col = turn * threads + threadIdx.x;
    held_y[turn] = col < cols ? y[start + col] : 0;
    held_dy[turn] = col < cols ? dy[start + col] : 0;
    dot += held_y[turn] * held_dy[turn];
  }
  for (int col = first_left_over; col < cols; col += threads)
    dot += y[start + col] * dy[start + col];
  dot = block_sum(dot);

#pragma unroll
  for (int turn = 0; turn < thread_values; ++turn) {
    const int col = turn * threads + threadIdx.x;
    if (col < cols) dx[start + col] = held_y[turn] * (held_dy[turn] - dot);
  }
  for (int col = first_left_over; col < cols; col += threads)
    dx[start + col] = y[start + col] * (dy[start + col] - dot);
}

void softmax_backward(const float* y, const float* dy, float* dx, int rows, int cols) {
  backward<<<rows, threads>>>(y, dy, dx, cols);
}
