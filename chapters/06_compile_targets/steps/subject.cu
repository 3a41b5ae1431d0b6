// The one source that this chapter compiles in many ways. `extern "C"` keeps the kernels' names
// plain.

// Full of what the precision flags change: division, square roots and sines.
extern "C" __global__ void waves(const float* in, float* out, int count) {
  __shared__ float weights[32];
  if (threadIdx.x < 32) weights[threadIdx.x] = 1.0f / (threadIdx.x + 1);
  __syncthreads();

  const size_t index = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (index >= size_t(count)) return;
  const float x = in[index];
  float sum = 0;
  for (int wave = 0; wave < 32; ++wave)
    sum += weights[wave] * sinf(wave * x) / sqrtf(wave + 1 + x * x);
  out[index] = sum;
}

// Keeps `Width` values alive at once. Mixing them leaves their mean as it was, which is x.
template <int Width>
__device__ float stir(float x, int rounds) {
  float values[Width];
#pragma unroll
  for (int index = 0; index < Width; ++index)
    values[index] = x * (2.0f * (index + 1) / (Width + 1));
#pragma unroll 1
  for (int round = 0; round < rounds; ++round) {
    const float first = values[0];
#pragma unroll
    for (int index = 0; index < Width; ++index) {
      values[index] =
          0.75f * values[index] + 0.25f * (index + 1 < Width ? values[index + 1] : first);
    }
  }
  float sum = 0;
#pragma unroll
  for (int index = 0; index < Width; ++index) sum += values[index];
  return sum * (1.0f / Width);
}

// Like much real code, it has a rare case that needs far more registers than the usual one.
extern "C" __global__ void mix(const float* in, float* out, int count) {
  const size_t index = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (index >= size_t(count)) return;
  const float x = in[index];
  const int rounds = x > 0 ? 2 : 1;
  out[index] = x > 0.9999f ? stir<128>(x, rounds + count % 2) : stir<28>(x, rounds + count % 2);
}

extern "C" __global__ void nothing() {}

void run_waves(const float* in, float* out, int count) {
  waves<<<(count - 1) / 256 + 1, 256>>>(in, out, count);
}
void run_mix(const float* in, float* out, int count) {
  mix<<<(count - 1) / 256 + 1, 256>>>(in, out, count);
}
void run_nothing() { nothing<<<1, 1>>>(); }
