// Exercise 3.5: Challenge: tile the table of distances.
//
// This is the first exercise's kernel, made right. Each point is read again for every pair that it
// is in, and the lanes read b a whole row apart.
//
// Budget: at most 35000 sectors loaded, stores at least 95% efficient, and no bank conflicts. Write
// about fifteen lines.

__global__ void distances_kernel(const float* a, const float* b, float* c, int m, int n, int k) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= m || col >= n) return;
  float sum = 0;
  for (int step = 0; step < k; ++step) {
    const float gap = a[row * k + step] - b[col * k + step];
    sum += gap * gap;
  }
  c[row * n + col] = sum;
}

void distances(const float* a, const float* b, float* c, int m, int n, int k) {
  const dim3 block(16, 16);
  const dim3 grid((n + block.x - 1) / block.x, (m + block.y - 1) / block.y);
  distances_kernel<<<grid, block>>>(a, b, c, m, n, k);
}
