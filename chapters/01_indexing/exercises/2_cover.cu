// Exercise 1.2: Make the grid reach every pixel.
//
// negative should set out = 1 - in for every pixel of a rows x cols image. It works on 512x512, and
// leaves a stripe along two edges of 500x500. The kernel is right.
//
// Change about two lines.
#include <cmath>

__global__ void negative_kernel(const float* in, float* out, int rows, int cols) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row < rows && col < cols) out[row * cols + col] = 1 - in[row * cols + col];
}

void negative(const float* in, float* out, int rows, int cols) {
  const dim3 block(32, 8);
  const int blocks_across = std::ceil(cols / block.x);
  const int blocks_down = std::ceil(rows / block.y);
  negative_kernel<<<dim3(blocks_across, blocks_down), block>>>(in, out, rows, cols);
}
