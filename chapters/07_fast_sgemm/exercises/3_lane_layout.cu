// Exercise 7.3: Move the cells, and not the code.
//
// c should be transposed(a) b, where a is k x m and b is k x n. This is right, but its loads from
// shared memory cost three times what they need to.
//
// Budget: two wavefronts a load. Change only row_of and col_of.
constexpr int side = 16;  // Of the block, in threads, and the depth of its tiles.
constexpr int rows = 4;   // Of a thread's own tile.
constexpr int cols = 8;

// Where a thread's cells lie in the block's tile. Each run of four must stay together.
__device__ int row_of(int row) { return threadIdx.y * rows + row; }
__device__ int col_of(int col) { return threadIdx.x * cols + col; }

__device__ float4& quad_at(float& first) { return reinterpret_cast<float4&>(first); }

__global__ void product(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ __align__(16) float a_tile[side][side * rows];
  __shared__ __align__(16) float b_tile[side][side * cols];
  const int top = blockIdx.y * side * rows;
  const int left = blockIdx.x * side * cols;
  const int y = threadIdx.y;

  float sums[rows][cols] = {};
  for (int first = 0; first < k; first += side) {
    for (int x = threadIdx.x; x < side * cols; x += side) {
      const bool exists = first + y < k;
      if (x < side * rows) a_tile[y][x] = exists && top + x < m ? a[(first + y) * m + top + x] : 0;
      b_tile[y][x] = exists && left + x < n ? b[(first + y) * n + left + x] : 0;
    }
    __syncthreads();
    for (int step = 0; step < min(side, k - first); ++step) {
      alignas(16) float a_values[rows];
      alignas(16) float b_values[cols];
      quad_at(a_values[0]) = quad_at(a_tile[step][row_of(0)]);
      for (int col = 0; col < cols; col += 4)
        quad_at(b_values[col]) = quad_at(b_tile[step][col_of(col)]);
      for (int cell = 0; cell < rows * cols; ++cell) {
        sums[cell / cols][cell % cols] += a_values[cell / cols] * b_values[cell % cols];
      }
    }
    __syncthreads();
  }
  for (int cell = 0; cell < rows * cols; ++cell) {
    const int row = top + row_of(cell / cols);
    const int col = left + col_of(cell % cols);
    if (row < m && col < n) c[row * n + col] = sums[cell / cols][cell % cols];
  }
}

void matmul_at_b(const float* a, const float* b, float* c, int m, int n, int k) {
  const dim3 grid((n - 1) / (side * cols) + 1, (m - 1) / (side * rows) + 1);
  product<<<grid, dim3(side, side)>>>(a, b, c, m, n, k);
}
