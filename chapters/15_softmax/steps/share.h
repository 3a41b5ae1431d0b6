// One thread's share of a row that a team holds in its registers.
#pragma once

#include <type_traits>

#include "reduce.h"
#include "run.h"
#include "steps.h"

// A row need not start or end on a multiple of 16 bytes. So it has a head of a few loose values,
// then whole runs, and then a loose tail. The threads take turns at the runs, and then at the rest.
template <class T, class Team, int ThreadRuns>
struct Share {
  static constexpr int run_size = Run<T>::size;

  Team& team;
  size_t start;  // Of the row, in its matrix.
  int cols;      // 0 beyond the last row, where a team must still take part in its warp's shuffles.
  int head = min(int(-start % run_size), cols);
  int run_count = unsigned(cols - head) / run_size;
  uint4 runs[ThreadRuns];  // As they lie in memory, so that a register holds two of BF16.
  float loose[Team::loose_turns];

  __device__ Share(Team& own_team, const T* in, Rows rows)
      : team(own_team),
        start(size_t(team.row()) * rows.cols),
        cols(team.row() < rows.count ? rows.cols : 0) {
    load(in);
  }

  __device__ int index(int turn) const { return turn * team.size() + team.rank(); }
  __device__ bool has_run(int turn) const { return index(turn) < run_count; }
  __device__ int loose_col(int turn) const {
    return index(turn) + (index(turn) < head ? 0 : run_count * run_size);
  }
  __device__ bool has_loose(int turn) const { return index(turn) < cols - run_count * run_size; }

  // __ldcs says that a line will not be wanted again. But short rows share theirs.
  __device__ static uint4 load_run(const uint4* run) {
    return std::is_same_v<Team, LaneTeam> ? *run : __ldcs(run);
  }

  // All the loads are on their way before any is used.
  __device__ void load(const T* matrix) {
    const auto* const from = reinterpret_cast<const uint4*>(matrix + start + head);
#pragma unroll
    for (int turn = 0; turn < ThreadRuns; ++turn)
      runs[turn] = has_run(turn) ? load_run(from + index(turn)) : uint4{};
    for (int turn = 0; turn < Team::loose_turns; ++turn)
      loose[turn] = has_loose(turn) ? float(matrix[start + loose_col(turn)]) : 0;
  }

  __device__ Run<T> run(int turn) const {
    uint4 bits = runs[turn];
    // The compiler would keep each pass's floats for the next, and more than 32 would spill. This
    // has no instruction, but tells it that the bits may have changed.
    if constexpr (ThreadRuns * run_size > 32)
      asm volatile("" : "+r"(bits.x), "+r"(bits.y), "+r"(bits.z), "+r"(bits.w));
    return Run<T>::from_bits(bits);
  }
};
