#include <cfloat>

constexpr int width = 32;

// A warp takes a query, and each lane one of its columns.
__global__ void merge(const float* outputs, const float* logs, float* out, int parts) {
  outputs += blockIdx.x * parts * width + threadIdx.x;
  logs += blockIdx.x * parts;
  float largest = -FLT_MAX;
  for (int part = 0; part < parts; ++part) largest = fmaxf(largest, logs[part]);
  double total = 0;
  double sum = 0;
  for (int part = 0; part < parts; ++part) {
    const float weight = expf(logs[part] - largest);
    total += weight;
    sum += weight * outputs[part * width];
  }
  out[blockIdx.x * width + threadIdx.x] = total == 0 ? 0 : sum / total;
}

void merge_parts(const float* outputs, const float* logs, float* out, int queries, int parts) { merge<<<queries, 32>>>(outputs, logs, out, parts); }
