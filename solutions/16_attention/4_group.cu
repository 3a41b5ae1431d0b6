// Each key and value is loaded once, and used four times from its register.
#include <cfloat>

constexpr int width = 32;
constexpr int group = 4;

__device__ float warp_sum(float value) {
  for (int distance = 16; distance > 0; distance /= 2)
    value += __shfl_xor_sync(0xffffffff, value, distance);
  return value;
}

// A warp takes a cache, and each lane one of its columns.
__global__ void decode(const float* q, const float* k, const float* v, float* out, int keys) {
  const int first = blockIdx.x * group * width + threadIdx.x;
  const size_t cache = size_t(blockIdx.x) * keys * width + threadIdx.x;
  float own_q[group];
  float largest[group];
  float total[group] = {};
  float sum[group] = {};
  for (int head = 0; head < group; ++head) {
    own_q[head] = q[first + head * width] * rsqrtf(width);
    largest[head] = -FLT_MAX;
  }
  for (int key = 0; key < keys; ++key) {
    const float own_k = k[cache + key * width];
    const float own_v = v[cache + key * width];
    for (int head = 0; head < group; ++head) {
      const float score = warp_sum(own_q[head] * own_k);
      const float larger = fmaxf(largest[head], score);
      const float correction = expf(largest[head] - larger);
      const float weight = expf(score - larger);
      total[head] = total[head] * correction + weight;
      sum[head] = sum[head] * correction + weight * own_v;
      largest[head] = larger;
    }
  }
  for (int head = 0; head < group; ++head) out[first + head * width] = sum[head] / total[head];
}

void attend_in_group(const float* q, const float* k, const float* v, float* out, int caches,
                     int keys) {
  decode<<<caches, 32>>>(q, k, v, out, keys);
}
