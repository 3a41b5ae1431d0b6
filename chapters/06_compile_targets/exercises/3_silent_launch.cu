// Exercise 6.3: Find out why a kernel never runs.
//
// This reverses each page of 15000 floats, through shared memory. It compiles with no warning, and
// runs with no crash and no output, because nothing checks the launch.
//
// Keep the page in shared memory. Add about one line.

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
  reverse_kernel<<<(count + page - 1) / page, 256, bytes>>>(in, out, count);
}
