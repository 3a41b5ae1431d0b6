// Adding block - 1 before an integer division makes it round up.

__global__ void negative_kernel(const float* in, float* out, int rows, int cols) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row < rows && col < cols) out[row * cols + col] = 1 - in[row * cols + col];
}

void negative(const float* in, float* out, int rows, int cols) {
  const dim3 block(32, 8);
  const int blocks_across = (cols + block.x - 1) / block.x;
  const int blocks_down = (rows + block.y - 1) / block.y;
  negative_kernel<<<dim3(blocks_across, blocks_down), block>>>(in, out, rows, cols);
}
