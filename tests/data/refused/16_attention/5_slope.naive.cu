#include <cfloat>

constexpr int width = 32;

constexpr float slope = 1.0f / 16;
constexpr int tile = 32;  // Of queries, and of keys.

// A thread takes a query.
__global__ void attend(const float* q, const float* k, const float* v, float* out, int length) {
  __shared__ float k_tile[tile][width];
  __shared__ float v_tile[tile][width];
  const int top = blockIdx.x * tile;
  const int query = top + threadIdx.x;
  float own_q[width];
  for (int col = 0; col < width; ++col) own_q[col] = q[min(query, length - 1) * width + col] * rsqrtf(width);

  float largest = -FLT_MAX;
  float total = 0;
  float sums[width] = {};
  for (int first = 0; first < length; first += tile) {
    for (int row = 0; row < tile; ++row) {
      const int place = min(first + row, length - 1) * width + threadIdx.x;
      k_tile[row][threadIdx.x] = k[place];
      v_tile[row][threadIdx.x] = v[place];
    }
    __syncthreads();
    for (int row = 0; row < tile; ++row) {
      const int key = first + row;
      float score = 0;
      for (int col = 0; col < width; ++col) score += own_q[col] * k_tile[row][col];
      score = key <= query ? score - slope * (query - key) : -INFINITY;
      const float larger = fmaxf(largest, score);
      const float correction = expf(largest - larger);
      const float weight = expf(score - larger);
      total = total * correction + weight;
      for (int col = 0; col < width; ++col) sums[col] = sums[col] * correction + weight * v_tile[row][col];
      largest = larger;
    }
    __syncthreads();
  }
  for (int col = 0; col < width && query < length; ++col) out[query * width + col] = sums[col] / total;
}

void attend_with_slope(const float* q, const float* k, const float* v, float* out, int length) { attend<<<(length + tile - 1) / tile, tile>>>(q, k, v, out, length); }
