// One pass keeps two sums alive, in place of 48 values.

constexpr int width = 48;

__global__ void variance_kernel(const float* in, float* out, int count) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= count) return;

  float sum = 0;
  float squares = 0;
#pragma unroll 4
  for (int step = 0; step < width; ++step) {
    const float value = index + step < count ? in[index + step] : 0;
    sum += value;
    squares += value * value;
  }
  const float mean = sum / width;
  out[index] = squares / width - mean * mean;
}

void variance_of_48(const float* in, float* out, int count) {
  variance_kernel<<<(count + 255) / 256, 256>>>(in, out, count);
}
