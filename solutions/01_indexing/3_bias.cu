// The column comes from x, so a warp runs along a row.

__global__ void bias_kernel(const float* in, const float* bias, float* out, int rows, int cols) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row < rows && col < cols) out[row * cols + col] = in[row * cols + col] + bias[col];
}

void add_bias(const float* in, const float* bias, float* out, int rows, int cols) {
  const dim3 block(32, 8);
  const dim3 grid((cols + block.x - 1) / block.x, (rows + block.y - 1) / block.y);
  bias_kernel<<<grid, block>>>(in, bias, out, rows, cols);
}
