#include <cuda_runtime.h>

__global__ void square(const float* in, float* out, long long count) {
  const long long index = blockIdx.x * 256LL + threadIdx.x;
  if (index < count) out[index] = in[index] * in[index];
}

extern "C" int launch_square(const float* in, float* out, long long count, cudaStream_t stream) {
  if (count > 0) square<<<(count + 255) / 256, 256, 0, stream>>>(in, out, count);
  return cudaGetLastError();
}
