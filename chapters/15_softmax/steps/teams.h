// Gives each row a team that suits its length. A Work says what to do with one row.
#pragma once

#include <algorithm>
#include <cstdint>

#include "chapters/07_fast_sgemm/steps/tiles.h"
#include "held_row.h"
#include "reduce.h"
#include "staged_row.h"
#include "streamed_row.h"

constexpr int most_threads = 1024;
// With so many threads in a block, each has 64 registers. Forty hold its share of the row.
constexpr int most_runs = 10;

template <class Team, int ThreadRuns, class T, class Work>
__global__ void __launch_bounds__(most_threads, 1) hold_rows(const T* in, Rows rows, Work work) {
  Team team;
  work(HeldRow<T, Team, ThreadRuns>(team, in, rows));
}

template <class T, class Work>
__global__ void __launch_bounds__(strip_rows) stage_rows(const T* in, Rows rows, Work work) {
  extern __shared__ uint4 strip[];
  const StagedRow<T> row{reinterpret_cast<T*>(strip), rows};
  row.load(in);
  work(row);
}

template <class T, class Work>
__global__ void __launch_bounds__(most_threads) stream_rows(const T* in, int cols, Work work) {
  BlockTeam team;
  const auto value_at = [in](size_t place) { return float(in[place]); };
  work(StreamedRow<decltype(value_at)>(team, cols, value_at));
}

// In hopper/6_clusters.cu. A row needs so many threads.
constexpr int most_cluster_threads = 8 * most_threads;
template <class T, class Work>
void launch_in_clusters(const T* in, Rows rows, Work work, int threads);

constexpr int most_lane_runs = 4;

// A lane works on all its places, full or not. So it gets no more of them than the row needs.
template <class T, class Work>
void launch_in_lanes(const T* in, Rows rows, Work work) {
  constexpr int threads = 128;
  const int runs = rows.cols / Run<T>::size;
  // Four lanes read two whole sectors. Eight are enough for a row's 14 loose values at most.
  int lanes = rows.cols % Run<T>::size == 0 ? 4 : 8;
  while (lanes * most_lane_runs < runs) lanes *= 2;
  const auto kernel = runs <= lanes       ? hold_rows<LaneTeam, 1, T, Work>
                      : runs <= 2 * lanes ? hold_rows<LaneTeam, 2, T, Work>
                      : runs <= 3 * lanes ? hold_rows<LaneTeam, 3, T, Work>
                                          : hold_rows<LaneTeam, most_lane_runs, T, Work>;
  const dim3 block(lanes, threads / lanes);
  kernel<<<tiles_along(rows.count, block.y), block, 0, rows.stream>>>(in, rows, work);
}

// `others` are the other arrays that the work uses.
template <class T, class Work, class... Others>
void for_each_row(const T* in, Rows rows, Work work, const Others*... others) {
  constexpr int block_runs = 32 / Run<T>::size;  // As floats, these fill as many registers.
  const int runs = rows.cols / Run<T>::size;
  const auto threads_with = [&](int each) {
    return tiles_along(runs, each * warp_size) * warp_size;
  };
  const int threads = threads_with(block_runs);
  const bool has_clusters = rows.reach == Reach::cluster;
  const bool is_aligned =
      (reinterpret_cast<std::uintptr_t>(in) | ... | reinterpret_cast<std::uintptr_t>(others)) %
          sizeof(uint4) ==
      0;

  if (is_aligned && runs < most_staged_runs && rows.cols % Run<T>::size != 0) {
    stage_rows<<<tiles_along(rows.count, strip_rows), strip_rows,
                 strip_rows * rows.cols * sizeof(T), rows.stream>>>(in, rows, work);
  } else if (is_aligned && runs <= most_lane_runs * warp_size) {
    launch_in_lanes(in, rows, work);
  } else if (is_aligned && threads <= (has_clusters ? most_threads / 2 : most_threads)) {
    hold_rows<BlockTeam, block_runs><<<rows.count, threads, 0, rows.stream>>>(in, rows, work);
  } else if (is_aligned && has_clusters && threads_with(most_runs) <= most_cluster_threads) {
    launch_in_clusters(in, rows, work, threads_with(most_runs));
  } else {
    stream_rows<<<rows.count, std::clamp(threads, warp_size, most_threads), 0, rows.stream>>>(
        in, rows.cols, work);
  }
}
