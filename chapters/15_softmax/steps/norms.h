// The norms, for a row that any team holds.
#pragma once

#include "reduce.h"

template <class Row>
__device__ float mean_square(const Row& row, int cols) {
  return row.map([](float value) { return value * value; }).reduce(Sum()) / cols;
}

template <class T>
struct LayerNorm {
  const T* weight;
  const T* bias;
  T* out;
  int cols;
  float epsilon;

  template <class Row>
  __device__ void operator()(const Row& row) const {
    const float mean = row.reduce(Sum()) / cols;
    const auto centred = row.map([=](float value) { return value - mean; });
    const float scale = rsqrtf(mean_square(centred, cols) + epsilon);
    centred.store(
        out, [=](float value, float times, float plus) { return value * scale * times + plus; },
        weight, bias);
  }
};

template <class T>
struct RmsNorm {
  const T* weight;
  T* out;
  int cols;
  float epsilon;

  template <class Row>
  __device__ void operator()(const Row& row) const {
    const float scale = rsqrtf(mean_square(row, cols) + epsilon);
    row.store(
        out, [=](float value, float times) { return value * scale * times; }, weight);
  }
};

template <class T>
struct AddRmsNorm {
  const T* residual;
  T* sum;
  RmsNorm<T> norm;

  template <class Row>
  __device__ void operator()(const Row& row) const {
    norm(row.add(residual, sum));
  }
};
