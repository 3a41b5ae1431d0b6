// A loop of fixed length unrolls, so every subscript is a constant.

constexpr int width = 24;

__global__ void window_kernel(const float* in, float* out, int count) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= count) return;
  const int present = min(width, count - index);

  float window[width] = {};
#pragma unroll
  for (int step = 0; step < width; ++step) {
    if (step < present) window[step] = in[index + step];
  }

  float sum = 0;
  for (int step = 0; step < width; ++step) sum += (step + 1) * window[step];
  out[index] = sum / 300;
}

void weighted_window(const float* in, float* out, int count) {
  window_kernel<<<(count + 255) / 256, 256>>>(in, out, count);
}
