// Exercise 15.2: Two sums, online.
//
// Where does a row's softmax put its weight? This finds the sum of col * softmax(row)[col], or 0
// for a row that is all minus infinity. It is right, but it reads each row twice, and the rows are
// far too long to keep.
//
// Budget: no FP64, and one pass, which is 31,000 sectors for 4 x 60,000 floats. Change about eight
// lines.

#include <cfloat>

__device__ float warp_sum(float value) {
  for (int distance = 16; distance > 0; distance /= 2)
    value += __shfl_xor_sync(0xffffffff, value, distance);
  return value;
}

__device__ float warp_max(float value) {
  for (int distance = 16; distance > 0; distance /= 2)
    value = fmaxf(value, __shfl_xor_sync(0xffffffff, value, distance));
  return value;
}

// A warp takes a row.
__global__ void weigh_columns(const float* in, float* out, int cols) {
  in += size_t(blockIdx.x) * cols;
  float largest = -FLT_MAX;
  for (int col = threadIdx.x; col < cols; col += 32) largest = fmaxf(largest, in[col]);
  largest = warp_max(largest);

  float total = 0;
  float moment = 0;
  for (int col = threadIdx.x; col < cols; col += 32) {
    const float power = expf(in[col] - largest);
    total += power;
    moment += power * col;
  }
  total = warp_sum(total);
  moment = warp_sum(moment);
  if (threadIdx.x == 0) out[blockIdx.x] = total == 0 ? 0 : moment / total;
}

void mean_position(const float* in, float* out, int rows, int cols) {
  weigh_columns<<<rows, 32>>>(in, out, cols);
}
