// 16 bytes of traffic for each value, however many steps it takes.

namespace {

__global__ void in_double(const double* in, double* out, int count, int steps) {
  const size_t index = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (index >= size_t(count)) return;
  double x = in[index];
#pragma unroll 32
  for (int step = 0; step < steps; ++step) x = x * 0.999 + 0.001;
  out[index] = x;
}

}  // namespace

void relax_in_double(const double* in, double* out, int count, int steps) {
  in_double<<<(count - 1) / 256 + 1, 256>>>(in, out, count, steps);
}
