// Heat along a rod, with one array in place of two.
#include <cuda_runtime.h>

__global__ void in_place(float* rod, int count) {
  const int cell = blockIdx.x * blockDim.x + threadIdx.x;
  const float neighbours = rod[max(cell - 1, 0)] + rod[min(cell + 1, count - 1)];
  const float next = rod[cell] + 0.125f * (neighbours - 2 * rod[cell]);
  __syncthreads();  // Not enough: it holds back only this block.
  rod[cell] = next;
}

int main() {
  constexpr int count = 512;
  float* rod = nullptr;
  cudaMalloc(&rod, count * sizeof(float));
  cudaMemset(rod, 0, count * sizeof(float));
  in_place<<<2, 256>>>(rod, count);
  cudaFree(rod);
}
