// Exercise 1.1: Stop the threads that have no element.
//
// square_each should set out[i] = in[i] * in[i] for each i below count. On a GPU it often seems to
// work. But count is rarely a multiple of 256, so the last block has threads to spare.
//
// Add about one line.

__global__ void square_kernel(const float* in, float* out, int count) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  out[index] = in[index] * in[index];
}

void square_each(const float* in, float* out, int count) {
  const int threads = 256;
  const int blocks = (count + threads - 1) / threads;
  square_kernel<<<blocks, threads>>>(in, out, count);
}
