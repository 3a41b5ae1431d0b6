// Two million look-ups, at random places in a table of 16 MiB.
#include <cuda_runtime.h>

constexpr int table_bits = 22;

__global__ void look_up(const float* table, float* sums) {
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned random = thread;
  float sum = 0;
  for (int turn = 0; turn < 16; ++turn) {
    random = (random ^ random >> 15) * 2654435761U + 1;
    sum += table[random >> (32 - table_bits)];
  }
  sums[thread] = sum;
}

int main() {
  constexpr int entries = 1 << table_bits;
  constexpr int threads = 1 << 17;
  float* table = nullptr;
  cudaMalloc(&table, (entries + threads) * sizeof(float));
  cudaMemset(table, 0, entries * sizeof(float));
  look_up<<<threads / 256, 256>>>(table, table + entries);
  return cudaFree(table) == cudaSuccess ? 0 : 1;
}
