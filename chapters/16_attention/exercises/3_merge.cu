// Exercise 16.3: Merge the parts of a split.
//
// Several GPUs have each attended to a part of the keys. For each query and part, `outputs` has 32
// floats: the attention over that part alone. `logs` has the natural logarithm of the sum of
// exp(score) over that part. It may be in the hundreds, or minus infinity if the part was all
// masked.
//
// Work out the attention over all the keys, or zeros if every part was masked. The plain mean below
// is right only if the parts' sums are equal.
//
// Budget: no FP64, and `outputs` is read once: 4,200 sectors for 64 queries in 16 parts. Write
// about ten lines.
#include <cfloat>

constexpr int width = 32;

// A warp takes a query, and each lane one of its columns.
__global__ void merge(const float* outputs, const float* logs, float* out, int parts) {
  outputs += blockIdx.x * parts * width + threadIdx.x;
  logs += blockIdx.x * parts;
  float sum = 0;
  for (int part = 0; part < parts; ++part) sum += outputs[part * width];
  out[blockIdx.x * width + threadIdx.x] = sum / parts;
}

void merge_parts(const float* outputs, const float* logs, float* out, int queries, int parts) {
  merge<<<queries, 32>>>(outputs, logs, out, parts);
}
