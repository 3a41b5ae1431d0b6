// A 3-D grid with a layer of blocks for each channel. Lanes run along a row of one plane.

__global__ void planes_kernel(const float* pixels, float* planes, int channels, int rows,
                              int cols) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  const int channel = blockIdx.z;
  if (row >= rows || col >= cols) return;
  planes[(channel * rows + row) * cols + col] = pixels[(row * cols + col) * channels + channel];
}

void to_planes(const float* pixels, float* planes, int channels, int rows, int cols) {
  const dim3 block(32, 8);
  const dim3 grid((cols + block.x - 1) / block.x, (rows + block.y - 1) / block.y, channels);
  planes_kernel<<<grid, block>>>(pixels, planes, channels, rows, cols);
}
