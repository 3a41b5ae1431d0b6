// Chapter 07's ring of asynchronous copies, for swizzled slices.
#pragma once

#include <cuda_pipeline.h>

#include "slice.h"

using RingSlice = Slice<SwizzledLayout>;
constexpr int stages = 3;
constexpr int ring_bytes = stages * sizeof(RingSlice);  // Over 48 KiB, so it must be dynamic.

// Hands each of a block's slices to `use`, while the next two are on their way.
template <class Use>
__device__ void for_each_slice(Operand a, Operand b, Corner corner, Use use) {
  extern __shared__ Chunk ring_memory[];
  auto* const ring = reinterpret_cast<RingSlice*>(ring_memory);
  const int slices = tiles_along(a.row_chunks, slice_chunks);
  const auto start = [&](int slice) {
    if (slice < slices) {
      ring[slice % stages].fill(a, b, corner, slice, [](Chunk& to, const Chunk& from) {
        __pipeline_memcpy_async(&to, &from, sizeof(Chunk));
      });
    }
    __pipeline_commit();  // Even an empty group, so that the wait below always means the same.
  };

  for (int slice = 0; slice < stages - 1; ++slice) start(slice);
  for (int slice = 0; slice < slices; ++slice) {
    __pipeline_wait_prior(stages - 2);
    __syncthreads();
    start(slice + stages - 1);
    use(ring[slice % stages]);
  }
}
