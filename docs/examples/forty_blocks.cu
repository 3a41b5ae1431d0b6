// A grid that was sized for a T4: one full block for each of its 40 multiprocessors.
#include <cuda_runtime.h>

__global__ void iterate(float* values) {
  const int thread = blockIdx.x * blockDim.x + threadIdx.x;
  float value = values[thread];
  for (int turn = 0; turn < 4096; ++turn) value = value * value + 0.2f;
  values[thread] = value;
}

int main() {
  constexpr int blocks = 40;
  constexpr int block_size = 1024;
  float* values = nullptr;
  cudaMalloc(&values, blocks * block_size * sizeof(float));
  cudaMemset(values, 0, blocks * block_size * sizeof(float));
  iterate<<<blocks, block_size>>>(values);
  return cudaFree(values) == cudaSuccess ? 0 : 1;
}
