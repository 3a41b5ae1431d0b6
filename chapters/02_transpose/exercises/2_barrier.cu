// Exercise 2.2: Find out why a sum of neighbours is sometimes wrong.
//
// smooth sets out[i] = in[i - 1] + in[i] + in[i + 1], with 0 beyond either end. Each block stages
// its part in shared memory, so that most elements are read from global memory only once. It passed
// its author's tests, and is now wrong about one run in a thousand.
//
// Budget: keep the staging, which is at most 9000 sectors loaded. Change about three lines.

constexpr int threads = 256;

__global__ void smooth_kernel(const float* in, float* out, int count) {
  __shared__ float staged[threads + 2];  // One more cell at each end.
  const int first = blockIdx.x * threads;
  const int index = first + threadIdx.x;
  const int cell = threadIdx.x + 1;

  staged[cell] = index < count ? in[index] : 0;
  if (threadIdx.x == 0) {
    staged[0] = first > 0 ? in[first - 1] : 0;
    staged[threads + 1] = first + threads < count ? in[first + threads] : 0;
  }

  if (index < count) {
    out[index] = staged[cell - 1] + staged[cell] + staged[cell + 1];
  }
}

void smooth(const float* in, float* out, int count) {
  smooth_kernel<<<(count + threads - 1) / threads, threads>>>(in, out, count);
}
