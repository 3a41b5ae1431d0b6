// Exercise 6.1: Get an array out of local memory.
//
// This weighs 24 neighbouring values. Its array looks as if it would live in registers,
// but ptxas reports a stack frame, and that is local memory: as slow as global memory.
//
// Budget: no local memory. That count needs nvcc, but no GPU. Change about two lines.

constexpr int width = 24;

__global__ void window_kernel(const float* in, float* out, int count) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= count) return;
  const int present = min(width, count - index);

  float window[width] = {};
#pragma unroll 1
  for (int step = 0; step < present; ++step) window[step] = in[index + step];

  float sum = 0;
  for (int step = 0; step < width; ++step) sum += (step + 1) * window[step];
  out[index] = sum / 300;
}

void weighted_window(const float* in, float* out, int count) {
  window_kernel<<<(count + 255) / 256, 256>>>(in, out, count);
}
