// A block loads tiles of a and b into shared memory, and uses each value that it loads 32 times.

namespace {

constexpr int tile_size = 32;

__global__ void tiled(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ float a_tile[tile_size][tile_size];
  __shared__ float b_tile[tile_size][tile_size];
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const int col = blockIdx.x * tile_size + x;
  const int row = blockIdx.y * tile_size + y;

  float sum = 0;
  for (int first = 0; first < k; first += tile_size) {
    // A thread with no cell of c must still fill its cells of the tiles. Zeros add nothing.
    a_tile[y][x] = row < m && first + x < k ? a[size_t(row) * k + first + x] : 0;
    b_tile[y][x] = first + y < k && col < n ? b[size_t(first + y) * n + col] : 0;
    __syncthreads();  // Nobody reads the tiles until they are full.

    for (int step = 0; step < tile_size; ++step) sum += a_tile[y][step] * b_tile[step][x];
    __syncthreads();  // Nobody refills them until everybody has finished reading.
  }
  if (row < m && col < n) c[size_t(row) * n + col] = sum;
}

}  // namespace

void matmul_tiled(const float* a, const float* b, float* c, int m, int n, int k) {
  const dim3 grid((n - 1) / tile_size + 1, (m - 1) / tile_size + 1);
  tiled<<<grid, dim3(tile_size, tile_size)>>>(a, b, c, m, n, k);
}
