// Exercise 4.3: Add up a long column without losing digits.
//
// totals[col] should be the sum of that column. All the terms are positive, so the sum soon dwarfs
// them, and each addition drops a term's last digits. The check wants nearly every bit right.
//
// The word for FP64 is forbidden. Write about five lines.

__global__ void totals_kernel(const float* in, float* totals, int rows, int cols) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  if (col >= cols) return;
  float sum = 0;
  for (int row = 0; row < rows; ++row) {
    sum += in[row * cols + col];
  }
  totals[col] = sum;
}

void column_totals(const float* in, float* totals, int rows, int cols) {
  totals_kernel<<<(cols + 127) / 128, 128>>>(in, totals, rows, cols);
}
