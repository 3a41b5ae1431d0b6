// Exercise 4.1: Take the doubles out of float code.
//
// Every variable here is a float, yet on a card with a 1:64 ratio this kernel runs many times
// slower than it should.
//
// Budget: no FP64 instructions. That count needs nvcc, but no GPU. Change about two lines.

__global__ void soften_kernel(const float* in, float* out, int count) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= count) return;
  const float x = in[index];
  const float squashed = x / (1.0 + fabsf(x));
  out[index] = 0.3 * x + 0.7 * squashed;
}

void soften(const float* in, float* out, int count) {
  soften_kernel<<<(count + 255) / 256, 256>>>(in, out, count);
}
