// Exercise 4.2: Get a determinant right without doubles.
//
// Each row of in holds a, b, c and d, and out should get a d - b c. The two products are nearly
// equal, so most of their digits cancel and what is left is their rounding errors. The check wants
// nearly every bit right.
//
// The word for FP64 is forbidden. Change about three lines.

__global__ void determinants_kernel(const float* in, float* out, int count) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= count) return;
  const float4 m = reinterpret_cast<const float4*>(in)[index];  // x, y, z, w are a, b, c, d.
  out[index] = m.x * m.w - m.y * m.z;
}

void determinants(const float* in, float* out, int count) {
  determinants_kernel<<<(count + 255) / 256, 256>>>(in, out, count);
}
