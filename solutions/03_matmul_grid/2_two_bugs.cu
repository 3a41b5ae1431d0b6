// The sum starts from 0 in a register, and a row of a is cols long.

__global__ void matvec_kernel(const float* a, const float* x, float* y, int rows, int cols) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  float sum = 0;
  for (int col = 0; col < cols; ++col) sum += a[row * cols + col] * x[col];
  y[row] = sum;
}

void matvec(const float* a, const float* x, float* y, int rows, int cols) {
  matvec_kernel<<<(rows + 127) / 128, 128>>>(a, x, y, rows, cols);
}
