// Exercise 3.2: Repair a matrix-vector product that passed its test.
//
// matvec should set y = a x, where a is rows x cols. Its author tested it once, on a square matrix,
// straight after starting the program. It has two bugs.
//
// Change about four lines.

__global__ void matvec_kernel(const float* a, const float* x, float* y, int rows, int cols) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  for (int col = 0; col < cols; ++col) y[row] += a[row * rows + col] * x[col];
}

void matvec(const float* a, const float* x, float* y, int rows, int cols) {
  matvec_kernel<<<(rows + 127) / 128, 128>>>(a, x, y, rows, cols);
}
