constexpr int block_size = 128;
constexpr int radius = 4;
constexpr int run = 16;  // Of outputs, for each thread.

__global__ void sum_columns(const float* in, float* out, int rows, int cols) {
  const int top = blockIdx.x * run;
  const int col = blockIdx.y * block_size + threadIdx.x;
  if (col >= cols) return;

  float pixels[run + 2 * radius];
#pragma unroll
  for (int step = 0; step < run + 2 * radius; ++step)
    pixels[step] = in[min(max(top + step - radius, 0), rows - 1) * cols + col];
#pragma unroll
  for (int output = 0; output < run; ++output) {
    float sum = 0;
#pragma unroll
    for (int y = 0; y <= 2 * radius; ++y) sum += pixels[output + y];
    if (top + output < rows) out[(top + output) * cols + col] = sum;
  }
}

void streak(const float* in, float* out, int rows, int cols) {
  const dim3 grid((rows + run - 1) / run, (cols + block_size - 1) / block_size);
  sum_columns<<<grid, block_size>>>(in, out, rows, cols);
}
