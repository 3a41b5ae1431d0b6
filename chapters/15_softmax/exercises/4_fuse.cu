// Exercise 15.4: Two kernels into one.
//
// Before a row is stored in 8 bits, it is gated, which is to multiply it by a factor from a second
// matrix. Then it is scaled to a largest magnitude of about 1. These two kernels do that rightly,
// and between them read a matrix four times and write one twice. No row has over 1,024 columns.
//
// Budget: for 64 x 1,000 floats, 16,500 sectors loaded and 8,250 stored, with no shared or local
// memory. No warp may load more than 300 sectors. Write about twenty lines.

__device__ float warp_max(float value) {
  for (int distance = 16; distance > 0; distance /= 2)
    value = fmaxf(value, __shfl_xor_sync(0xffffffff, value, distance));
  return value;
}

__global__ void gate(const float* in, const float* gates, float* out, int cols) {
  const size_t start = size_t(blockIdx.x) * cols;
  for (int col = threadIdx.x; col < cols; col += 32)
    out[start + col] = in[start + col] * gates[start + col];
}

__global__ void scale(float* out, int cols) {
  out += size_t(blockIdx.x) * cols;
  float largest = 0;
  for (int col = threadIdx.x; col < cols; col += 32) largest = fmaxf(largest, fabsf(out[col]));
  largest = warp_max(largest);
  for (int col = threadIdx.x; col < cols; col += 32) out[col] /= largest + 1e-6f;
}

void gate_and_scale(const float* in, const float* gates, float* out, int rows, int cols) {
  gate<<<rows, 32>>>(in, gates, out, cols);
  scale<<<rows, 32>>>(out, cols);
}
