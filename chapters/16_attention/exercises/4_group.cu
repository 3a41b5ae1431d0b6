// Exercise 16.4: Four heads, one cache.
//
// While a model decodes, each head has one query, and here four heads share each cache of keys and
// values. This kernel is right, but each of the four reads the whole cache for itself.
//
// Budget: for 4 caches of 256 keys, 8,500 sectors loaded. Change about fifteen lines.

#include <cfloat>

constexpr int width = 32;
constexpr int group = 4;

__device__ float warp_sum(float value) {
  for (int distance = 16; distance > 0; distance /= 2)
    value += __shfl_xor_sync(0xffffffff, value, distance);
  return value;
}

// A warp takes a query, and each lane one of its columns.
__global__ void decode(const float* q, const float* k, const float* v, float* out, int keys) {
  const int query = blockIdx.x;
  k += size_t(query / group) * keys * width;
  v += size_t(query / group) * keys * width;
  const float own_q = q[query * width + threadIdx.x] * rsqrtf(width);
  float largest = -FLT_MAX;
  float total = 0;
  float sum = 0;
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

void attend_in_group(const float* q, const float* k, const float* v, float* out, int caches,
                     int keys) {
  decode<<<caches * group, 32>>>(q, k, v, out, keys);
}
