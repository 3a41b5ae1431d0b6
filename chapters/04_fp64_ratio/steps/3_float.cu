// The same in single precision. Note the f after each number.

namespace {

__global__ void in_float(const double* in, double* out, int count, int steps) {
  const size_t index = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (index >= size_t(count)) return;
  float x = in[index];
#pragma unroll 32
  for (int step = 0; step < steps; ++step) x = x * 0.999f + 0.001f;
  out[index] = x;
}

}  // namespace

void relax_in_float(const double* in, double* out, int count, int steps) {
  in_float<<<(count - 1) / 256 + 1, 256>>>(in, out, count, steps);
}
