// Exercise 12.2: March down a column.
//
// Each output is the sum of nine pixels: its own, the four above it and the four below it. Beyond
// the image's edge, the nearest pixel stands in. The kernel is right, but loads every pixel nine
// times. Give each thread a run of outputs, and keep what it has loaded in registers.
//
// Budget: for 256 x 384 pixels, 20,000 sectors loaded, at most 300 of them by any one warp, and no
// shared memory. That is about 1.6 loads for each output, so the run must be long enough. Write
// about ten lines.

constexpr int block_size = 128;
constexpr int radius = 4;
constexpr int run = 1;  // Of outputs, for each thread.

__global__ void sum_columns(const float* in, float* out, int rows, int cols) {
  const int top = blockIdx.x * run;
  const int col = blockIdx.y * block_size + threadIdx.x;
  if (col >= cols) return;

  float sum = 0;
  for (int y = -radius; y <= radius; ++y) sum += in[min(max(top + y, 0), rows - 1) * cols + col];
  out[top * cols + col] = sum;
}

void streak(const float* in, float* out, int rows, int cols) {
  const dim3 grid((rows + run - 1) / run, (cols + block_size - 1) / block_size);
  sum_columns<<<grid, block_size>>>(in, out, rows, cols);
}
