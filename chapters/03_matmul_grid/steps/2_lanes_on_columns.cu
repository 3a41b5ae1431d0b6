// The launch now agrees with the first kernel. A warp's lanes lie side by side along a row.

namespace {

constexpr int block_size = 32;

__global__ void lanes_on_columns(const float* a, const float* b, float* c, int m, int n, int k) {
  const int col = blockIdx.x * block_size + threadIdx.x;
  const int row = blockIdx.y * block_size + threadIdx.y;
  if (row >= m || col >= n) return;

  float sum = 0;
  for (int step = 0; step < k; ++step) sum += a[size_t(row) * k + step] * b[size_t(step) * n + col];
  c[size_t(row) * n + col] = sum;
}

}  // namespace

void matmul_lanes_on_columns(const float* a, const float* b, float* c, int m, int n, int k) {
  const dim3 grid((n - 1) / block_size + 1, (m - 1) / block_size + 1);
  lanes_on_columns<<<grid, dim3(block_size, block_size)>>>(a, b, c, m, n, k);
}
