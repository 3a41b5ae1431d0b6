// A sum and its norm, as two kernels and as one.
#include "norms.h"
#include "teams.h"

namespace {

__global__ void add(const float* in, const float* residual, float* sum, size_t count) {
  const size_t place = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (place < count) sum[place] = in[place] + residual[place];
}

}  // namespace

void add_then_rms_norm(const float* in, const float* residual, const float* weight, float* sum,
                       float* out, float epsilon, Rows rows) {
  constexpr int threads = 256;
  const size_t count = size_t(rows.count) * rows.cols;
  add<<<(count + threads - 1) / threads, threads, 0, rows.stream>>>(in, residual, sum, count);
  rms_norm(sum, weight, out, epsilon, rows);
}

template <class T>
void add_rms_norm(const T* in, const T* residual, const T* weight, T* sum, T* out, float epsilon,
                  Rows rows) {
  const AddRmsNorm<T> work{residual, sum, {weight, out, rows.cols, epsilon}};
  for_each_row(in, rows, work, residual, weight, sum, out);
}

template void add_rms_norm(const float*, const float*, const float*, float*, float*, float, Rows);
template void add_rms_norm(const Bf16*, const Bf16*, const Bf16*, Bf16*, Bf16*, float, Rows);
