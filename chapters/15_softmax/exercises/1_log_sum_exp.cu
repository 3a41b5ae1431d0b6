// Exercise 15.1: A loss that does not overflow.
//
// A model's loss, which says how wrong it was, needs log(exp(x0) + exp(x1) + ...) for each row.
// This kernel is right for small values. Make it right for any: near 300, near -300, and minus
// infinity. For a row that is all minus infinity, the answer is minus infinity.
//
// Budget: no FP64, and at most two passes, which is 16,500 sectors for 64 x 1,000 floats. Write
// about eight lines.
#include <cfloat>

__device__ float warp_sum(float value) {
  for (int distance = 16; distance > 0; distance /= 2)
    value += __shfl_xor_sync(0xffffffff, value, distance);
  return value;
}

// A warp takes a row.
__global__ void add_powers(const float* in, float* out, int cols) {
  in += size_t(blockIdx.x) * cols;
  float total = 0;
  for (int col = threadIdx.x; col < cols; col += 32) total += expf(in[col]);
  total = warp_sum(total);
  if (threadIdx.x == 0) out[blockIdx.x] = logf(total);
}

void log_sum_exp(const float* in, float* out, int rows, int cols) {
  add_powers<<<rows, 32>>>(in, out, cols);
}
