// The same teams, with other work to do on each row.
#include "norms.h"
#include "teams.h"

namespace {

// The mean of the squares, less the square of the mean. That is the variance, but not in floats.
__global__ void cancelling(const float* in, LayerNorm<float> norm) {
  const auto [weight, bias, out, cols, epsilon] = norm;
  const size_t start = size_t(blockIdx.x) * cols;
  float sum = 0;
  float squares = 0;
  for (unsigned col = threadIdx.x; col < cols; col += warp_size) {
    sum += in[start + col];
    squares += in[start + col] * in[start + col];
  }
  const float mean = reduce_lanes(sum, Sum()) / cols;
  const float variance = fmaxf(reduce_lanes(squares, Sum()) / cols - mean * mean, 0);
  for (unsigned col = threadIdx.x; col < cols; col += warp_size)
    out[start + col] =
        (in[start + col] - mean) * rsqrtf(variance + epsilon) * weight[col] + bias[col];
}

}  // namespace

void layer_norm_cancelling(const float* in, const float* weight, const float* bias, float* out,
                           float epsilon, Rows rows) {
  cancelling<<<rows.count, warp_size, 0, rows.stream>>>(in,
                                                        {weight, bias, out, rows.cols, epsilon});
}

template <class T>
void layer_norm(const T* in, const T* weight, const T* bias, T* out, float epsilon, Rows rows) {
  for_each_row(in, rows, LayerNorm<T>{weight, bias, out, rows.cols, epsilon}, weight, bias, out);
}

template <class T>
void rms_norm(const T* in, const T* weight, T* out, float epsilon, Rows rows) {
  for_each_row(in, rows, RmsNorm<T>{weight, out, rows.cols, epsilon}, weight, out);
}

template void layer_norm(const float*, const float*, const float*, float*, float, Rows);
template void layer_norm(const Bf16*, const Bf16*, const Bf16*, Bf16*, float, Rows);
template void rms_norm(const float*, const float*, float*, float, Rows);
template void rms_norm(const Bf16*, const Bf16*, Bf16*, float, Rows);
