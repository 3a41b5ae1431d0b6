// Exercise 3.3: Speed up a product of column-major matrices.
//
// These matrices come from Fortran, so they are column-major: the cell (row, col) of c is c[col * m
// + row]. The kernel is right, and follows the usual advice to take the column from x. It is slow.
//
// Budget: stores at least 95% efficient, and loads at least 75%. Change three lines.

__global__ void product_kernel(const float* a, const float* b, float* c, int m, int n, int k) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= m || col >= n) return;
  float sum = 0;
  for (int step = 0; step < k; ++step) sum += a[step * m + row] * b[col * k + step];
  c[col * m + row] = sum;
}

void matmul_column_major(const float* a, const float* b, float* c, int m, int n, int k) {
  const dim3 block(32, 8);
  const dim3 grid((n + block.x - 1) / block.x, (m + block.y - 1) / block.y);
  product_kernel<<<grid, block>>>(a, b, c, m, n, k);
}
