// What can be done with a row that a team holds.
#pragma once

#include "share.h"

struct AsLoaded {
  __device__ float operator()(float value) const { return value; }
};

// The row of formula(value). Nothing is worked out until it is reduced or stored.
template <class T, class Team, int ThreadRuns, class Formula = AsLoaded>
struct HeldRow {
  Share<T, Team, ThreadRuns> own;
  Formula formula{};

  __device__ HeldRow(Team& team, const T* in, Rows rows) : own(team, in, rows) {}
  __device__ HeldRow(const Share<T, Team, ThreadRuns>& share, Formula given)
      : own(share), formula(given) {}

  template <class Change>
  __device__ auto map(Change change) const {
    const auto both = [change, first = formula](float value) { return change(first(value)); };
    return HeldRow<T, Team, ThreadRuns, decltype(both)>(own, both);
  }

  // The whole team must call it, and all get the result.
  template <class Combine>
  __device__ float reduce(Combine combine) const {
    float result = Combine::nothing;
#pragma unroll
    for (int turn = 0; turn < ThreadRuns; ++turn) {
      const Run<T> run = own.run(turn);
      float of_run = formula(run.values[0]);
      for (int index = 1; index < run.size; ++index)
        of_run = combine(of_run, formula(run.values[index]));
      if (own.has_run(turn)) result = combine(result, of_run);
    }
    for (int turn = 0; turn < Team::loose_turns; ++turn) {
      if (own.has_loose(turn)) result = combine(result, formula(own.loose[turn]));
    }
    return own.team.reduce(result, combine);
  }

  // Stores finish(value, weights[col]...) for each value.
  template <class Finish, class... Weights>
  __device__ void store(T* out, Finish finish, const Weights*... weights) const {
    // With no head, a run's weights are as well aligned as it is.
    if (own.run_count > 0) {
      sizeof...(weights) == 0 || own.cols % Run<T>::size == 0
          ? store_runs<true>(out, finish, weights...)
          : store_runs<false>(out, finish, weights...);
    }
    for (int turn = 0; turn < Team::loose_turns; ++turn) {
      const int col = own.loose_col(turn);
      if (own.has_loose(turn))
        out[own.start + col] = T(finish(formula(own.loose[turn]), float(weights[col])...));
    }
  }

  // Stores this row plus the other matrix's, and gives that sum, as it was rounded.
  __device__ auto add(const T* other, T* sum) const {
    HeldRow<T, Team, ThreadRuns> sums(own, {});
    sums.own.load(other);
#pragma unroll
    for (int turn = 0; turn < ThreadRuns; ++turn) {
      const Run<T> left = own.run(turn);
      Run<T> run = sums.own.run(turn);
      for (int index = 0; index < run.size; ++index)
        run.values[index] += formula(left.values[index]);
      sums.own.runs[turn] = run.bits();
    }
    for (int turn = 0; turn < Team::loose_turns; ++turn)
      sums.own.loose[turn] = float(T(sums.own.loose[turn] + formula(own.loose[turn])));
    sums.store(sum, AsLoaded());
    return sums;
  }

 private:
  template <bool AreWeightsAligned, class Finish, class... Weights>
  __device__ void store_runs(T* out, Finish finish, const Weights*... weights) const {
#pragma unroll
    for (int turn = 0; turn < ThreadRuns; ++turn) {
      // A thread with no run still loads weights, since a branch would keep the loads apart.
      const int col = own.head + (own.has_run(turn) ? own.index(turn) : 0) * Run<T>::size;
      const auto finished = [&](const auto&... of_weights) {
        Run<T> run = own.run(turn);
        for (int index = 0; index < run.size; ++index)
          run.values[index] = finish(formula(run.values[index]), of_weights.values[index]...);
        return run;
      }(Run<T>::template load<AreWeightsAligned>(weights + col)...);
      if (own.has_run(turn))
        __stcs(reinterpret_cast<uint4*>(out + own.start + col), finished.bits());
    }
  }
};
