// What every step computes: out = softmax(scale * q * transpose(k)) * v, for each head.
#pragma once

#include <cuda_runtime_api.h>

#include <cmath>
#include <stdexcept>
#include <string>
#include <type_traits>

struct __nv_bfloat16;
using Bf16 = __nv_bfloat16;

// The arrays are contiguous, and start on multiples of 16 bytes.
struct Attention {
  const Bf16* q;  // heads x queries x width
  const Bf16* k;  // heads / group x keys x width
  const Bf16* v;  // The same.
  Bf16* out;      // Like q.
  int heads;      // Of the whole batch.
  int group;      // So many neighbouring heads share their keys and values.
  int queries;
  int keys;
  int width;  // 64 or 128.
  bool is_causal;
  cudaStream_t stream = nullptr;
  float scale = 1 / std::sqrt(static_cast<float>(width));  // It must be above zero.

  // A causal query sees itself and what came before, and the last query stands at the last key.
  // With more queries than keys, the first ones see nothing, and their rows of `out` are zeros.
  __host__ __device__ int keys_seen_by(int query) const {
    const int hidden = is_causal && query < queries ? queries - 1 - query : 0;
    return hidden < keys ? keys - hidden : 0;
  }

  // Where a head's row starts, in q or out, and in k or v.
  __device__ size_t query_place(int head, int query) const {
    return (size_t(head) * queries + query) * width;
  }
  __device__ size_t key_place(int head, int key) const {
    return (size_t(head / group) * keys + key) * width;
  }
};

// Calls launch(width), with the width as a constant that a template can take.
template <class Launch>
void with_width(const Attention& problem, Launch launch) {
  if (problem.width == 64) return launch(std::integral_constant<int, 64>());
  if (problem.width == 128) return launch(std::integral_constant<int, 128>());
  throw std::invalid_argument("a head must be 64 or 128 wide, not " +
                              std::to_string(problem.width) + ".");
}

void attention_three_kernels(const Attention& problem);
void attention_fused(const Attention& problem);

// Compute capability 8.0 and later.
void attention_mma_sync(const Attention& problem);
void attention_skipping(const Attention& problem);
void attention_split_keys(const Attention& problem);

// Compute capability 9.0 only.
void attention_wgmma(const Attention& problem);
void attention_overlapped(const Attention& problem);
void attention_ping_pong(const Attention& problem);
void attention_persistent(const Attention& problem);

// Whichever of those suits the shape, and the device.
void attention(const Attention& problem, bool is_hopper);
