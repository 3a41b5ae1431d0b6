// A guard keeps the spare threads of the last block away from memory.

__global__ void square_kernel(const float* in, float* out, int count) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < count) out[index] = in[index] * in[index];
}

void square_each(const float* in, float* out, int count) {
  const int threads = 256;
  const int blocks = (count + threads - 1) / threads;
  square_kernel<<<blocks, threads>>>(in, out, count);
}
