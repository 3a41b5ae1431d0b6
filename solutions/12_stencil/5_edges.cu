constexpr int block_size = 128;
constexpr int run = 16;

__device__ float pixel_at(const float* in, int rows, int cols, int row, int col) {
  return in[min(max(row, 0), rows - 1) * cols + min(max(col, 0), cols - 1)];
}

__global__ void edges(const float* in, float* out, int rows, int cols) {
  constexpr int width = block_size + 2;
  __shared__ float tile[run + 2][width];
  const int top = blockIdx.x * run;
  const int left = blockIdx.y * block_size;
  for (int cell = threadIdx.x; cell < (run + 2) * width; cell += block_size) {
    tile[cell / width][cell % width] =
        pixel_at(in, rows, cols, top + cell / width - 1, left + cell % width - 1);
  }
  __syncthreads();

  // Both filters are separable, so each row is boiled down to two numbers, once.
  float differences[run + 2];
  float sums[run + 2];
#pragma unroll
  for (int y = 0; y < run + 2; ++y) {
    const float* const three = &tile[y][threadIdx.x];
    differences[y] = three[2] - three[0];
    sums[y] = three[0] + 2 * three[1] + three[2];
  }
  const int col = left + threadIdx.x;
#pragma unroll
  for (int y = 0; y < run; ++y) {
    const float across = differences[y] + 2 * differences[y + 1] + differences[y + 2];
    const float down = sums[y + 2] - sums[y];
    if (top + y < rows && col < cols) out[(top + y) * cols + col] = fabsf(across) + fabsf(down);
  }
}

void find_edges(const float* in, float* out, int rows, int cols) {
  const dim3 grid((rows + run - 1) / run, (cols + block_size - 1) / block_size);
  edges<<<grid, block_size>>>(in, out, rows, cols);
}
