// A polynomial of degree 16, in doubles: 32 operations for each 16 bytes that move.
#include <cuda_runtime.h>

__global__ void polynomial(const double* xs, double* ys, int count) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
    const double x = xs[i];
    double y = 1;
    for (int power = 16; power > 0; --power) y = y * x + power;
    ys[i] = y;
  }
}

int main() {
  constexpr int count = 1 << 22;
  double* xs = nullptr;
  cudaMalloc(&xs, 2 * count * sizeof(double));
  cudaMemset(xs, 0, count * sizeof(double));
  polynomial<<<4096, 256>>>(xs, xs + count, count);
  return cudaFree(xs) == cudaSuccess ? 0 : 1;
}
