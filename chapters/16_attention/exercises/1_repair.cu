// Exercise 16.1: Repair an online softmax.
//
// This is attention for one head, 32 floats wide, in which every query sees every key. Its loop has
// two mistakes. One shows on the very first key, and the other only when a later key scores higher.
//
// Budget: each query reads each key and value once, which is 33,500 sectors for 16 queries and 256
// keys. Change about four lines.

#include <cfloat>

constexpr int width = 32;

__device__ float warp_sum(float value) {
  for (int distance = 16; distance > 0; distance /= 2)
    value += __shfl_xor_sync(0xffffffff, value, distance);
  return value;
}

// A warp takes a query, and each lane one of its columns.
__global__ void attend(const float* q, const float* k, const float* v, float* out, int keys) {
  const int query = blockIdx.x;
  const float own_q = q[query * width + threadIdx.x] * rsqrtf(width);
  float largest = -FLT_MAX;
  float total = 0;
  float sum = 0;
  for (int key = 0; key < keys; ++key) {
    const float score = warp_sum(own_q * k[key * width + threadIdx.x]);
    const float weight = expf(score - largest);
    const float larger = fmaxf(largest, score);
    total = total * expf(largest - larger) + weight;
    sum += weight * v[key * width + threadIdx.x];
    largest = larger;
  }
  out[query * width + threadIdx.x] = sum / total;
}

void attend_all(const float* q, const float* k, const float* v, float* out, int queries, int keys) {
  attend<<<queries, 32>>>(q, k, v, out, keys);
}
