// A kernel must opt in to more than 48 KiB of shared memory.

constexpr int page = 15000;

__global__ void reverse_kernel(const float* in, float* out, int count) {
  extern __shared__ float staged[];
  const int first = blockIdx.x * page;
  const int length = min(page, count - first);
  for (int cell = threadIdx.x; cell < length; cell += blockDim.x) staged[cell] = in[first + cell];
  __syncthreads();
  for (int cell = threadIdx.x; cell < length; cell += blockDim.x)
    out[first + cell] = staged[length - 1 - cell];
}

void reverse_in_pages(const float* in, float* out, int count) {
  const int bytes = page * sizeof(float);
  cudaFuncSetAttribute(reverse_kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
  reverse_kernel<<<(count + page - 1) / page, 256, bytes>>>(in, out, count);
}
