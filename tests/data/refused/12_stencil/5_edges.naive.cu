__device__ float pixel_at(const float* in, int rows, int cols, int row, int col) {
  return in[min(max(row, 0), rows - 1) * cols + min(max(col, 0), cols - 1)];
}

__global__ void edges(const float* in, float* out, int rows, int cols) {
  const int row = blockIdx.x, col = blockIdx.y * 128 + threadIdx.x;
  if (col >= cols) return;
  const auto at = [&](int y, int x) { return pixel_at(in, rows, cols, row + y, col + x); };
  const float across = at(-1, 1) + 2 * at(0, 1) + at(1, 1) - at(-1, -1) - 2 * at(0, -1) - at(1, -1);
  const float down = at(1, -1) + 2 * at(1, 0) + at(1, 1) - at(-1, -1) - 2 * at(-1, 0) - at(-1, 1);
  out[row * cols + col] = fabsf(across) + fabsf(down);
}

void find_edges(const float* in, float* out, int rows, int cols) {
  edges<<<dim3(rows, (cols + 127) / 128), 128>>>(in, out, rows, cols);
}
