// Kernels of the kind that coursework has. The model was finished before their times were read.
#include <cuda_pipeline.h>

#include "inputs.h"

__global__ void weigh_global(const unsigned* keys, const float* in, float* bins) { atomicAdd(&bins[keys[rank()] % 256], in[rank()]); }
__global__ void weigh_shared(const unsigned* keys, const float* in, float* bins, int count) {
  __shared__ float own[256];
  own[threadIdx.x] = 0;
  __syncthreads();
  for (int i = rank(); i < count; i += threads()) atomicAdd(&own[keys[i] % 256], in[i]);
  __syncthreads();
  atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}
__global__ void weigh_doubles(const unsigned* keys, const double* in, double* bins) { atomicAdd(&bins[keys[rank()] % 4096], in[rank()]); }

__constant__ float taps[33];

__global__ void convolve_global(const float* in, const float* weights, float* out) {
  float sum = 0;
  for (int tap = 0; tap < 33; ++tap) sum += weights[tap] * in[rank() + tap];
  out[rank()] = sum;
}
__global__ void convolve_constant(const float* in, float* out) {
  float sum = 0;
  for (int tap = 0; tap < 33; ++tap) sum += taps[tap] * in[rank() + tap];
  out[rank()] = sum;
}
__global__ void convolve_shared(const float* in, float* out) {
  __shared__ float tile[256 + 32];
  tile[threadIdx.x] = in[rank()];
  if (threadIdx.x < 32) tile[256 + threadIdx.x] = in[rank() + 256];
  __syncthreads();
  float sum = 0;
  for (int tap = 0; tap < 33; ++tap) sum += taps[tap] * tile[threadIdx.x + tap];
  out[rank()] = sum;
}

constexpr int side = 2048;

__global__ void columns_thread_each(const float* in, float* out) {
  float sum = 0;
  for (int row = 0; row < side; ++row) sum += in[row * side + rank()];
  out[rank()] = sum;
}
__global__ void columns_in_strips(const float* in, float* out) {
  float sum = 0;
  for (int row = blockIdx.y * 32; row < blockIdx.y * 32 + 32; ++row) sum += in[row * side + rank()];
  atomicAdd(&out[rank()], sum);
}
__global__ void columns_block_each(const float* in, float* out) {
  float sum = 0;
  for (int row = threadIdx.x; row < side; row += blockDim.x) sum += in[row * side + blockIdx.x];
  sum = warp_sum(sum);
  if (threadIdx.x % 32 == 0) atomicAdd(&out[blockIdx.x], sum);
}

template <class T>
__device__ T price(T stock) {
  const T strike = 0.6f, spread = 0.3f;
  const T high = (log((stock + T(0.1)) / strike) + T(0.065)) / spread;
  return (stock + T(0.1)) * normcdf(high) - strike * exp(T(-0.02) * stock) * normcdf(high - spread);
}
__global__ void price_float(const float* in, float* out) { out[rank()] = price(in[rank()]); }
__global__ void price_double(const double* in, double* out) { out[rank()] = price(in[rank()]); }

__device__ int hits(unsigned state, int throws) {
  int inside = 0;
  for (int i = 0; i < throws; ++i) {
    const float x = (state = state * 1664525 + 1013904223) / 4294967296.0f;
    const float y = (state = state * 1664525 + 1013904223) / 4294967296.0f;
    inside += x * x + y * y < 1;
  }
  return inside;
}
__global__ void darts_many_threads(const unsigned* keys, unsigned* out, int throws) { out[rank()] = hits(keys[rank()], throws); }
__global__ void darts_few_threads(const unsigned* keys, unsigned* out, int throws) { out[rank()] = hits(keys[rank()], throws); }
__global__ void darts_one_counter(const unsigned* keys, unsigned* out, int throws) { atomicAdd(out, hits(keys[rank()], throws)); }

__device__ int life(const unsigned* cells, int x, int y, int width) {
  int around = 0;
  for (int dy = -1; dy <= 1; ++dy)
    for (int dx = -1; dx <= 1; ++dx) around += cells[(y + dy + width) % width * width + (x + dx + width) % width] & 1;
  return around == 3;
}
__global__ void life_any_width(const unsigned* cells, unsigned* out, int width) { out[down() * width + across()] = life(cells, across(), down(), width); }
__global__ void life_fixed_width(const unsigned* cells, unsigned* out) { out[down() * side + across()] = life(cells, across(), down(), side); }
__global__ void life_sideways(const unsigned* cells, unsigned* out) { out[across() * side + down()] = life(cells, down(), across(), side); }

__global__ void stage_plainly(const float4* in, float* out, int turns) {
  __shared__ float4 tile[256];
  float sum = 0;
  for (int turn = 0; turn < turns; ++turn) {
    tile[threadIdx.x] = in[turn * threads() + rank()];
    __syncthreads();
    for (int i = 0; i < 8; ++i) sum += tile[(threadIdx.x + 32 * i) % 256].x * sum + 1;
    __syncthreads();
  }
  out[rank()] = sum;
}
__global__ void stage_ahead(const float4* in, float* out, int turns) {
  __shared__ float4 tiles[4][256];
  float sum = 0;
  for (int turn = -3; turn < turns; ++turn) {
    if (turn + 3 < turns) __pipeline_memcpy_async(&tiles[(turn + 3) % 4][threadIdx.x], &in[(turn + 3) * threads() + rank()], 16);
    __pipeline_commit();
    if (turn < 0) continue;
    __pipeline_wait_prior(3);
    __syncthreads();
    for (int i = 0; i < 8; ++i) sum += tiles[turn % 4][(threadIdx.x + 32 * i) % 256].x * sum + 1;
    __syncthreads();
  }
  out[rank()] = sum;
}

__global__ void collatz_each(const unsigned* keys, unsigned* out) {
  int steps = 0;
  for (unsigned long long x = keys[rank()] + 1; x != 1; ++steps) x = x % 2 == 0 ? x / 2 : 3 * x + 1;
  out[rank()] = steps;
}

__global__ void embed_warp_a_row(const unsigned* keys, const float4* table, float4* out) {
  out[rank()] = table[keys[rank() / 32] % 65536 * 32 + rank() % 32];
}
__global__ void embed_thread_a_row(const unsigned* keys, const float* table, float* out) {
  for (int i = 0; i < 128; ++i) out[rank() * 128 + i] = table[keys[rank()] % 65536 * 128 + i];
}

int main() {
  const Inputs a;
  const dim3 block(32, 8), image(side / 32, side / 8);
  weigh_global<<<4096, 256>>>(a.keys, a.in, a.out);
  weigh_shared<<<512, 256>>>(a.keys, a.in, a.out, 1 << 20);
  weigh_doubles<<<4096, 256>>>(a.keys, a.wide, a.wide_out);
  convolve_global<<<n / 4 / 256, 256>>>(a.in, a.other, a.out);
  convolve_constant<<<n / 4 / 256, 256>>>(a.in, a.out);
  convolve_shared<<<n / 4 / 256, 256>>>(a.in, a.out);
  columns_thread_each<<<side / 256, 256>>>(a.in, a.out);
  columns_in_strips<<<dim3(side / 256, side / 32), 256>>>(a.in, a.out);
  columns_block_each<<<side, 256>>>(a.in, a.out);
  price_float<<<n / 4 / 256, 256>>>(a.in, a.out);
  price_double<<<n / 4 / 256, 256>>>(a.wide, a.wide_out);
  darts_many_threads<<<2048, 256>>>(a.keys, a.bins, 128);
  darts_few_threads<<<16, 128>>>(a.keys, a.bins, 128 * 256);
  darts_one_counter<<<32768, 256>>>(a.keys, a.bins, 8);
  life_any_width<<<image, block>>>(a.keys, a.bins, side);
  life_fixed_width<<<image, block>>>(a.keys, a.bins);
  life_sideways<<<image, block>>>(a.keys, a.bins);
  stage_plainly<<<128, 256>>>((float4*)a.in, a.out, 128);
  stage_ahead<<<128, 256>>>((float4*)a.in, a.out, 128);
  collatz_each<<<1024, 256>>>(a.keys, a.bins);
  embed_warp_a_row<<<32768 / 8, 256>>>(a.keys, (float4*)a.in, (float4*)a.out);
  embed_thread_a_row<<<32768 / 256, 256>>>(a.keys, a.in, a.out);
  return a.finish();
}
