// Every step works on each row of a row-major matrix by itself.
#pragma once

#include <cuda_runtime_api.h>

// out = exp(in), over its row's sum. From step 2 on, a row that is all minus infinity gives zeros.
void softmax_plain(const float* in, float* out, int rows, int cols);
void softmax_three_passes(const float* in, float* out, int rows, int cols);
void softmax_online(const float* in, float* out, int rows, int cols);
void softmax_registers(const float* in, float* out, int rows, int cols);

// The largest team that a row may have. Clusters need compute capability 9.0.
enum class Reach { block, cluster };

// What the last steps know of their matrix, and of where to run.
struct Rows {
  int count;
  int cols;
  Reach reach = Reach::block;
  cudaStream_t stream = nullptr;
};

// T is float or __nv_bfloat16. Sums are always kept in FP32. An output may be the same array as
// `in`.
template <class T>
void softmax(const T* in, T* out, Rows rows);

// out = (in - mean) / sqrt(variance + epsilon) * weight + bias. Those two have a value for each
// column.
template <class T>
void layer_norm(const T* in, const T* weight, const T* bias, T* out, float epsilon, Rows rows);

// The same with a variance that is worked out in the wrong way.
void layer_norm_cancelling(const float* in, const float* weight, const float* bias, float* out,
                           float epsilon, Rows rows);

// out = in / sqrt(mean of the squares + epsilon) * weight.
template <class T>
void rms_norm(const T* in, const T* weight, T* out, float epsilon, Rows rows);

// sum = in + residual, and out is its RMS norm.
template <class T>
void add_rms_norm(const T* in, const T* residual, const T* weight, T* sum, T* out, float epsilon,
                  Rows rows);
void add_then_rms_norm(const float* in, const float* residual, const float* weight, float* sum,
                       float* out, float epsilon, Rows rows);
