// Exercise 12.4: Eight time steps in one launch.
//
// Heat flows along a rod for eight time steps. This is right, but the rod goes to global memory and
// back at every step. Keep a block's part in shared memory instead, with enough halo for all eight.
// At the rod's two ends, a cell is its own neighbour, at every step. You will not need `spare`.
//
// Budget: for 65,536 cells, 10,000 sectors stored and 12,000 loaded, at most 64 of them by any one
// warp. Write about fifteen lines.

constexpr int block_size = 256;
constexpr int steps = 8;

__global__ void warm(const float* before, float* after, int count) {
  const int cell = blockIdx.x * block_size + threadIdx.x;
  if (cell >= count) return;
  const float neighbours = before[max(cell - 1, 0)] + before[min(cell + 1, count - 1)];
  after[cell] = before[cell] + 0.25f * (neighbours - 2 * before[cell]);
}

void warm_rod_eight(const float* before, float* after, float* spare, int count) {
  const int blocks = (count + block_size - 1) / block_size;
  const float* from = before;
  for (int left = steps; left > 0; --left) {
    float* const to = left % 2 == 1 ? after : spare;  // So that the last step writes `after`.
    warm<<<blocks, block_size>>>(from, to, count);
    from = to;
  }
}
