// One thread's share of a row that a team holds in its registers.
#pragma once

#include "run.h"
#include "steps.h"

// A row need not start or end on a multiple of 16 bytes. So it has a head of a few loose values,
// then whole runs, and then a loose tail. The threads take turns at each.
template <class T, class Team, int ThreadRuns>
class HeldRow {
 public:
  __device__ HeldRow(Team& team, const T* in, Rows rows)
      : team_(team),
        start_(size_t(team.row()) * rows.cols),
        cols_(team.row() < rows.count ? rows.cols : 0),
        head_(min(int(-start_ % run_size), cols_)),
        run_count_(unsigned(cols_ - head_) / run_size) {
    load(in);
  }

  // The row of change(value).
  template <class Change>
  __device__ HeldRow map(Change change) const {
    return zip(*this, [&](float value, float) { return change(value); });
  }

  // The whole team must call it, and all get the result.
  template <class Combine>
  __device__ float reduce(Combine combine) const {
    float own = Combine::nothing;
#pragma unroll
    for (int turn = 0; turn < ThreadRuns; ++turn) {
      float of_run = runs_[turn].values[0];
      for (int index = 1; index < run_size; ++index)
        of_run = combine(of_run, runs_[turn].values[index]);
      if (has_run(turn)) own = combine(own, of_run);
    }
    for (int end = 0; end < 2; ++end) {
      if (has_loose(end)) own = combine(own, loose_[end]);
    }
    return team_.reduce(own, combine);
  }

  // Stores finish(value, weights[col]...) for each value.
  template <class Finish, class... Weights>
  __device__ void store(T* out, Finish finish, const Weights*... weights) const {
    // With no head, a run's weights are as well aligned as it is.
    if (run_count_ > 0) {
      sizeof...(weights) == 0 || cols_ % run_size == 0 ? store_runs<true>(out, finish, weights...)
                                                       : store_runs<false>(out, finish, weights...);
    }
    for (int end = 0; end < 2; ++end) {
      const int col = loose_col(end);
      if (has_loose(end)) out[start_ + col] = T(finish(loose_[end], float(weights[col])...));
    }
  }

  // Stores this row plus the other matrix's, and gives that sum, as it was rounded.
  __device__ HeldRow add(const T* other, T* sum) const {
    HeldRow others = *this;
    others.load(other);
    const HeldRow sums =
        zip(others, [](float left, float right) { return float(T(left + right)); });
    sums.store(sum, [](float value) { return value; });
    return sums;
  }

 private:
  static constexpr int run_size = Run<T>::size;

  __device__ int run_index(int turn) const { return turn * team_.size() + team_.rank(); }
  __device__ bool has_run(int turn) const { return run_index(turn) < run_count_; }
  // End 0 is the head, and end 1 the tail.
  __device__ int loose_col(int end) const {
    return end * (head_ + run_count_ * run_size) + team_.rank();
  }
  __device__ bool has_loose(int end) const { return loose_col(end) < (end == 0 ? head_ : cols_); }

  // All the loads are on their way before any is used. __ldcs says that none will be wanted again.
  __device__ void load(const T* matrix) {
    const auto* const from = reinterpret_cast<const uint4*>(matrix + start_ + head_);
    uint4 bits[ThreadRuns];
#pragma unroll
    for (int turn = 0; turn < ThreadRuns; ++turn)
      bits[turn] = has_run(turn) ? __ldcs(from + run_index(turn)) : uint4{};
    for (int end = 0; end < 2; ++end)
      loose_[end] = has_loose(end) ? float(matrix[start_ + loose_col(end)]) : 0;
#pragma unroll
    for (int turn = 0; turn < ThreadRuns; ++turn) runs_[turn] = Run<T>::from_bits(bits[turn]);
  }

  template <class Combine>
  __device__ HeldRow zip(const HeldRow& other, Combine combine) const {
    HeldRow result = *this;
#pragma unroll
    for (int turn = 0; turn < ThreadRuns; ++turn) {
      for (int index = 0; index < run_size; ++index)
        result.runs_[turn].values[index] =
            combine(runs_[turn].values[index], other.runs_[turn].values[index]);
    }
    for (int end = 0; end < 2; ++end) result.loose_[end] = combine(loose_[end], other.loose_[end]);
    return result;
  }

  template <bool AreWeightsAligned, class Finish, class... Weights>
  __device__ void store_runs(T* out, Finish finish, const Weights*... weights) const {
#pragma unroll
    for (int turn = 0; turn < ThreadRuns; ++turn) {
      // A thread with no run still loads weights, since a branch would keep the loads apart.
      const int col = head_ + (has_run(turn) ? run_index(turn) : 0) * run_size;
      const auto finished = [&](const auto&... of_weights) {
        Run<T> run;
        for (int index = 0; index < run_size; ++index)
          run.values[index] = finish(runs_[turn].values[index], of_weights.values[index]...);
        return run;
      }(Run<T>::template load<AreWeightsAligned>(weights + col)...);
      if (has_run(turn)) __stcs(reinterpret_cast<uint4*>(out + start_ + col), finished.bits());
    }
  }

  Team& team_;
  size_t start_;  // Of the row, in its matrix.
  int cols_;      // 0 for a team beyond the last row, which must still take part in its warp's
                  // shuffles.
  int head_;
  int run_count_;
  Run<T> runs_[ThreadRuns];
  float loose_[2];
};
