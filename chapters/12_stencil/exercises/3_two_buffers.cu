// Exercise 12.3: Take turns between two arrays.
//
// Heat flows along a rod for six time steps, from `before` to `after`. All but the first step work
// in place, which is a race. Repair the host code. `spare` is as long as the rod, and is yours to
// use.
//
// Budget: for 65,536 cells, 49,152 sectors stored. That is six times the rod, so no copy is
// allowed. Write about five lines.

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
  warm<<<blocks, block_size>>>(before, after, count);
  for (int step = 1; step < steps; ++step) warm<<<blocks, block_size>>>(after, after, count);
}
