// Refused as race: one array, and one barrier a step.
constexpr int block_size = 256;
constexpr int steps = 8;
constexpr int tile_size = block_size - 2 * steps;  // The rest of the threads are for the halo.

__global__ void warm(const float* before, float* after, int count) {
  __shared__ float rod[2][block_size];
  const int own = threadIdx.x;
  const int cell = blockIdx.x * tile_size + own - steps;
  const int left = cell > 0 && own > 0 ? own - 1 : own;
  const int right = cell < count - 1 && own < block_size - 1 ? own + 1 : own;

  // With each step, one more cell at either end of the block goes wrong. Only the halo is spoilt.
  float warmth = cell >= 0 && cell < count ? before[cell] : 0;
  for (int step = 0; step < steps; ++step) {
    float* const now = rod[0];
    now[own] = warmth;
    __syncthreads();
    warmth += 0.25f * (now[left] + now[right] - 2 * warmth);
  }
  if (own >= steps && own < steps + tile_size && cell < count) after[cell] = warmth;
}

void warm_rod_eight(const float* before, float* after, float* /*spare*/, int count) {
  warm<<<(count + tile_size - 1) / tile_size, block_size>>>(before, after, count);
}
