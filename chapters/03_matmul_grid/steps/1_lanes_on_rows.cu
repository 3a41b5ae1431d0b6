// The kernel now agrees with the launch, so it is right. But a warp's lanes are on 32 different
// rows.

namespace {

constexpr int block_size = 32;

__global__ void lanes_on_rows(const float* a, const float* b, float* c, int m, int n, int k) {
  const int row = blockIdx.x * block_size + threadIdx.x;
  const int col = blockIdx.y * block_size + threadIdx.y;
  if (row >= m || col >= n) return;

  float sum = 0;
  for (int step = 0; step < k; ++step) sum += a[size_t(row) * k + step] * b[size_t(step) * n + col];
  c[size_t(row) * n + col] = sum;
}

}  // namespace

void matmul_lanes_on_rows(const float* a, const float* b, float* c, int m, int n, int k) {
  const dim3 grid((m - 1) / block_size + 1, (n - 1) / block_size + 1);
  lanes_on_rows<<<grid, dim3(block_size, block_size)>>>(a, b, c, m, n, k);
}
