// A fused multiply-add finds the rounding error of one product, and never rounds the other.

__global__ void determinants_kernel(const float* in, float* out, int count) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= count) return;
  const float4 m = reinterpret_cast<const float4*>(in)[index];  // x, y, z, w are a, b, c, d.
  const float rounded = m.y * m.z;
  const float lost = fmaf(m.y, m.z, -rounded);
  out[index] = fmaf(m.x, m.w, -rounded) - lost;
}

void determinants(const float* in, float* out, int count) {
  determinants_kernel<<<(count + 255) / 256, 256>>>(in, out, count);
}
