// Exercise 1.4: Add long vectors with a small grid.
//
// This adds two vectors of any length with only 1024 threads, by giving each thread a piece. It is
// right, and it is how one would share out the work on a CPU. On a GPU it wastes most of what it
// loads.
//
// Budget: at most 1024 threads, each element loaded once, and loads and stores at least 95%
// efficient. Change about four lines.

__global__ void add_kernel(const float* x, const float* y, float* out, int count) {
  const int thread = blockIdx.x * blockDim.x + threadIdx.x;
  const int threads = gridDim.x * blockDim.x;
  const int piece = (count + threads - 1) / threads;
  const int end = min((thread + 1) * piece, count);
  for (int index = thread * piece; index < end; ++index) out[index] = x[index] + y[index];
}

void add_vectors(const float* x, const float* y, float* out, int count) {
  add_kernel<<<4, 256>>>(x, y, out, count);
}
