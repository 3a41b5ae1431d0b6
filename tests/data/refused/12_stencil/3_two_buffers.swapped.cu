// Refused as known_mistake: the last step writes `spare`.
constexpr int block_size = 256;
constexpr int steps = 6;

__global__ void warm(const float* before, float* after, int count) {
  const int cell = blockIdx.x * block_size + threadIdx.x;
  if (cell >= count) return;
  const float neighbours = before[max(cell - 1, 0)] + before[min(cell + 1, count - 1)];
  after[cell] = before[cell] + 0.25f * (neighbours - 2 * before[cell]);
}

void warm_rod_six(const float* before, float* after, float* spare, int count) {
  const int blocks = (count + block_size - 1) / block_size;
  const float* from = before;
  for (int left = steps; left > 0; --left) {
    float* const to = left % 2 == 1 ? spare : after;
    warm<<<blocks, block_size>>>(from, to, count);
    from = to;
  }
}
