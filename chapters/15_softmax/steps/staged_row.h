// A short row that is not made of whole runs, with the same functions as a HeldRow. Many of its
// values would be loose. So a block copies all its rows to shared memory as one strip, which does
// start on a multiple of 16 bytes, and then each thread has a row to itself.
#pragma once

#include "held_row.h"

constexpr int strip_rows = 128;
constexpr int most_staged_runs = 16;  // So a strip has at most 32 KiB.

// The whole block must call it. A thread has two loads on their way at a time.
template <class T>
__device__ void copy_strip(T* to, const T* from, int count) {
  auto* const to_runs = reinterpret_cast<uint4*>(to);
  const auto* const from_runs = reinterpret_cast<const uint4*>(from);
  const int runs = count / Run<T>::size;
  for (int first = threadIdx.x; first < runs; first += 2 * strip_rows) {
    const int second = first + strip_rows;
    const uint4 both[] = {from_runs[first], second < runs ? from_runs[second] : uint4{}};
    to_runs[first] = both[0];
    if (second < runs) to_runs[second] = both[1];
  }
  if (const int loose = runs * Run<T>::size + threadIdx.x; loose < count) to[loose] = from[loose];
}

template <class T, class Formula = AsLoaded>
struct StagedRow {
  T* strip;
  Rows rows;
  Formula formula{};
  size_t start = size_t(blockIdx.x) * strip_rows * rows.cols;  // Of the strip, in its matrix.
  int count = min(strip_rows, rows.count - int(blockIdx.x) * strip_rows) * rows.cols;
  T* own = strip + own_row() * rows.cols;
  bool has_row = own < strip + count;

  // Rows that are an odd number of words apart lie in different banks. With an odd number of BF16,
  // that is every other row.
  __device__ int own_row() const {
    constexpr int half = strip_rows / 2;
    return rows.cols * sizeof(T) % 4 == 0 ? threadIdx.x
                                          : threadIdx.x % half * 2 + threadIdx.x / half;
  }

  __device__ void load(const T* matrix) const {
    copy_strip(strip, matrix + start, count);
    __syncthreads();  // A thread's row was brought by others.
  }

  template <class Change>
  __device__ auto map(Change change) const {
    const auto both = [change, first = formula](float value) { return change(first(value)); };
    return StagedRow<T, decltype(both)>{strip, rows, both};
  }

  template <class Combine>
  __device__ float reduce(Combine combine) const {
    float result = Combine::nothing;
    if (!has_row) return result;
#pragma unroll 8
    for (int col = 0; col < rows.cols; ++col) result = combine(result, formula(float(own[col])));
    return result;
  }

  // The results take the row's place in the strip.
  template <class Finish, class... Weights>
  __device__ void store(T* out, Finish finish, const Weights*... weights) const {
    int col = 0;
    const auto finish_next = [&](auto... own_weights) {
      own[col] = T(finish(formula(float(own[col])), own_weights...));
      ++col;
    };
    const auto finish_run = [&](const auto&... of_weights) {
      for (int index = 0; index < Run<T>::size; ++index) finish_next(of_weights.values[index]...);
    };
    if (has_row) {
      while (col + Run<T>::size <= rows.cols)
        finish_run(Run<T>::template load<true>(weights + col)...);
      while (col < rows.cols) finish_next(float(weights[col])...);
    }
    __syncthreads();  // Others will take this thread's row away.
    copy_strip(out + start, strip, count);
  }

  // Value by value, so neighbouring lanes still go to neighbouring addresses.
  __device__ auto add(const T* other, T* sum) const {
#pragma unroll 8
    for (int index = threadIdx.x; index < count; index += strip_rows)
      sum[start + index] = strip[index] =
          T(formula(float(strip[index])) + float(other[start + index]));
    __syncthreads();  // The strip now holds the sums.
    return StagedRow<T>{strip, rows};
  }
};
