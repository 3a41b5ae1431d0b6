// Exercise 2.5: Challenge: add a matrix to its transpose, reading it once.
//
// Set out = in + transposed(in), for a square matrix. This kernel is right, but it reads every
// element twice, and one of those times down a column.
//
// Budget: at most 36000 sectors loaded, where the matrix has 32768; stores at least 95% efficient;
// and no bank conflicts. Write about twenty lines.

__global__ void symmetrise_kernel(const float* in, float* out, int size) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row < size && col < size) out[row * size + col] = in[row * size + col] + in[col * size + row];
}

void symmetrise(const float* in, float* out, int size) {
  const dim3 block(32, 8);
  const dim3 grid((size + block.x - 1) / block.x, (size + block.y - 1) / block.y);
  symmetrise_kernel<<<grid, block>>>(in, out, size);
}
