// A row that is too long to hold, with the same functions as a HeldRow. Each of them reads it
// again.
#pragma once

#include "reduce.h"

template <class ValueAt>
class StreamedRow {
 public:
  // value_at takes a place in the whole matrix.
  __device__ StreamedRow(BlockTeam& team, int cols, ValueAt value_at)
      : team_(team), cols_(cols), value_at_(value_at) {}

  template <class Change>
  __device__ auto map(Change change) const {
    return with([change, value_at = value_at_](size_t place) { return change(value_at(place)); });
  }

  template <class Combine>
  __device__ float reduce(Combine combine) const {
    float own = Combine::nothing;
    for_each([&](size_t place, unsigned) { own = combine(own, value_at_(place)); });
    return team_.reduce(own, combine);
  }

  template <class T, class Finish, class... Weights>
  __device__ void store(T* out, Finish finish, const Weights*... weights) const {
    for_each([&](size_t place, [[maybe_unused]] unsigned col) {
      out[place] = T(finish(value_at_(place), float(weights[col])...));
    });
  }

  // A thread reads back only the sums that it stored itself, so this needs no barrier.
  template <class T>
  __device__ auto add(const T* other, T* sum) const {
    for_each(
        [&](size_t place, unsigned) { sum[place] = T(value_at_(place) + float(other[place])); });
    return with([sum](size_t place) { return float(sum[place]); });
  }

 private:
  template <class Other>
  __device__ StreamedRow<Other> with(Other value_at) const {
    return {team_, cols_, value_at};
  }

  template <class Visit>
  __device__ void for_each(Visit visit) const {
#pragma unroll 8
    for (unsigned col = team_.rank(); col < cols_; col += team_.size())
      visit(size_t(team_.row()) * cols_ + col, col);
  }

  BlockTeam& team_;
  int cols_;
  ValueAt value_at_;
};
