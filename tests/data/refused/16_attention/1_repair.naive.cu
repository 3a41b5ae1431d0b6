#include <cfloat>

constexpr int width = 32;

__device__ float warp_sum(float value) {
  for (int distance = 16; distance > 0; distance /= 2) value += __shfl_xor_sync(0xffffffff, value, distance);
  return value;
}

// A warp takes a query, and each lane one of its columns.
__global__ void attend(const float* q, const float* k, const float* v, float* out, int keys) {
  const int query = blockIdx.x;
  const float own_q = q[query * width + threadIdx.x] * rsqrtf(width);
  float largest = -FLT_MAX;
  float total = 0;
  float sum = 0;
  for (int key = 0; key < keys; ++key) largest = fmaxf(largest, warp_sum(own_q * k[key * width + threadIdx.x]));
  for (int key = 0; key < keys; ++key) {
    const float score = warp_sum(own_q * k[key * width + threadIdx.x]);
    const float larger = fmaxf(largest, score);
    const float correction = expf(largest - larger);
    const float weight = expf(score - larger);
    total = total * correction + weight;
    sum = sum * correction + weight * v[key * width + threadIdx.x];
    largest = larger;
  }
  out[query * width + threadIdx.x] = sum / total;
}

void attend_all(const float* q, const float* k, const float* v, float* out, int queries, int keys) { attend<<<queries, 32>>>(q, k, v, out, keys); }
