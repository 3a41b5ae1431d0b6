// A number with no f, such as 0.5, is a double. Each step now converts x to double and back.

namespace {

__global__ void with_stray_literals(const double* in, double* out, int count, int steps) {
  const size_t index = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (index >= size_t(count)) return;
  float x = in[index];
#pragma unroll 32
  for (int step = 0; step < steps; ++step) x = x * 0.999 + 0.001;
  out[index] = x;
}

}  // namespace

void relax_with_stray_literals(const double* in, double* out, int count, int steps) {
  with_stray_literals<<<(count - 1) / 256 + 1, 256>>>(in, out, count, steps);
}
