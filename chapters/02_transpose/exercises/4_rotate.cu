// Exercise 2.4: Turn an image a quarter turn, at full speed.
//
// rotate turns a rows x cols image clockwise, so out has cols rows of length rows. This kernel is
// right, but each of its writes costs a sector.
//
// Budget: loads and stores at least 95% efficient, and no bank conflicts. Write about fifteen
// lines.

__global__ void rotate_kernel(const float* in, float* out, int rows, int cols) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row < rows && col < cols) out[col * rows + (rows - 1 - row)] = in[row * cols + col];
}

void rotate(const float* in, float* out, int rows, int cols) {
  const dim3 block(32, 8);
  const dim3 grid((cols + block.x - 1) / block.x, (rows + block.y - 1) / block.y);
  rotate_kernel<<<grid, block>>>(in, out, rows, cols);
}
