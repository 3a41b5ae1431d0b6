#include <algorithm>
#include <bit>

#include "common/cuda/buffer.h"
#include "common/timing/probes/probes.h"

namespace warpbook {
namespace {

constexpr unsigned line_words = 32;

__device__ unsigned own_rank() { return blockIdx.x * blockDim.x + threadIdx.x; }

/// Below any power of two, it leads through every number once, in an order that looks random.
__device__ unsigned next_of(unsigned number) { return number * 1'664'525 + 1'013'904'223; }

/// Where a thread goes in one turn. Neighbouring lanes are side by side, or else far apart.
template <bool is_lone>
__device__ unsigned place_in(int turn, unsigned size) {
  const unsigned rank = turn * gridDim.x * blockDim.x + own_rank();
  if (!is_lone) return rank & (size - 1);
  const unsigned mixed = rank * 2'654'435'761U;
  return ((mixed ^ mixed >> 15) * 2'246'822'519U >> 4) & (size - 1);
}

__global__ void copy_vectors(const uint4* in, uint4* out) { out[own_rank()] = in[own_rank()]; }

/// `__ldcg` goes past L1. The arrays hold zeros, so nothing is stored.
template <bool is_lone, class T>
__global__ void load_often(T* items, unsigned size, int turns) {
  unsigned seen = 0;
#pragma unroll 8
  for (int turn = 0; turn < turns; ++turn) {
    const T item = __ldcg(&items[place_in<is_lone>(turn, size)]);
    if constexpr (is_lone) {
      seen |= item;
    } else {
      seen |= item.x | item.y | item.z | item.w;
    }
  }
  if (seen != 0) items[0] = T{};
}

template <bool is_lone, class T>
__global__ void store_often(T* items, unsigned size, int turns) {
  for (int turn = 0; turn < turns; ++turn) __stcg(&items[place_in<is_lone>(turn, size)], T{});
}

/// The compiler cannot know when all lanes want one item, and so does not merge their additions.
template <class T>
__global__ void add_often(T* items, unsigned size, T term, int turns) {
  for (int turn = 0; turn < turns; ++turn) atomicAdd(&items[place_in<true>(turn, size)], term);
}

/// Each line's first word says where the next line starts.
__global__ void lay_chain(unsigned* words, unsigned lines) {
  if (own_rank() < lines)
    words[own_rank() * line_words] = (next_of(own_rank()) & (lines - 1)) * line_words;
}

template <bool skips_l1>
__global__ void follow_chain(unsigned* words, int hops) {
  unsigned place = 0;
  for (int hop = 0; hop < hops; ++hop) place = skips_l1 ? __ldcg(&words[place]) : words[place];
  words[1] = place;
}

__global__ void follow_shared_chain(unsigned* words, int hops) {
  __shared__ unsigned chain[line_words];
  for (unsigned place = 0; place < line_words; ++place) chain[place] = next_of(place) % line_words;
  unsigned place = 0;
  for (int hop = 0; hop < hops; ++hop) place = chain[place];
  words[1] = place;
}

/// The first trip round a chain fills the cache, so only the hops after it are counted.
template <bool skips_l1>
double latency_of(const Bench& bench, unsigned* words, unsigned lines, int first_hops) {
  lay_chain<<<lines / Bench::block_size + 1, Bench::block_size>>>(words, lines);
  const auto clocks_for = [&](int hops) {
    return bench.clocks([&] { follow_chain<skips_l1><<<1, 1>>>(words, hops); });
  };
  const int hops = 4 * bench.turns;
  return (clocks_for(first_hops + hops) - clocks_for(first_hops)) / hops;
}

}  // namespace

void probe_memory(const Bench& bench) {
  CardConstants& card = bench.card;
  const auto l2_words = static_cast<unsigned>(card.l2_mib * (1 << 20) / sizeof(unsigned));
  const unsigned small = std::bit_floor(l2_words / 4);  // It stays in L2.
  const unsigned large = std::bit_ceil(l2_words * 8);   // Hardly any of it does.
  const DeviceBuffer<unsigned> memory(large);
  check(cudaMemset(memory.data(), 0, memory.bytes()));
  unsigned* const words = memory.data();
  auto* const vectors = reinterpret_cast<uint4*>(words);
  auto* const floats = reinterpret_cast<float*>(words);
  const int blocks = bench.blocks();
  constexpr int threads = Bench::block_size;
  const int turns = bench.turns / 4;

  const auto copy = [&] {
    copy_vectors<<<large / 8 / threads, threads>>>(vectors, vectors + large / 8);
  };
  card.dram_gb_per_second = static_cast<double>(memory.bytes()) / bench.seconds(copy) / 1e9;
  card.dram_lone_bytes =
      card.dram_gb_per_second * 1e9 / card.clocks_per_second() / card.multiprocessors /
      bench.rate(turns, [&] { load_often<true><<<blocks, threads>>>(words, large, turns); });

  const double bytes = 1.0 * turns * sizeof(uint4);
  card.l2_load_bytes =
      bench.rate(bytes, [&] { load_often<false><<<blocks, threads>>>(vectors, small / 4, turns); });
  card.l2_store_bytes = bench.rate(
      bytes, [&] { store_often<false><<<blocks, threads>>>(vectors, small / 4, turns); });
  card.l2_lone_loads =
      bench.rate(turns, [&] { load_often<true><<<blocks, threads>>>(words, small, turns); });
  card.l2_lone_stores =
      bench.rate(turns, [&] { store_often<true><<<blocks, threads>>>(words, small, turns); });
  card.l2_lone_atomics =
      bench.rate(turns, [&] { add_often<<<blocks, threads>>>(floats, small, 0.0F, turns); });
  const auto clocks_a_turn = [&](auto* item, auto term) {
    return 1 / card.multiprocessors /
           bench.rate(2, [&] { add_often<<<blocks, threads>>>(item, 1, term, 2); });
  };
  card.atomic_clocks = clocks_a_turn(words, 0U);
  card.real_atomic_clocks = clocks_a_turn(floats, 0.0F);

  constexpr int few_lines = 16;
  const auto some_lines = static_cast<int>(std::min(small / line_words, 4096U));
  card.l1_clocks = latency_of<false>(bench, words, few_lines, few_lines);
  card.l2_clocks = latency_of<true>(bench, words, some_lines, some_lines);
  card.dram_clocks = latency_of<true>(bench, words, large / line_words / 8, few_lines);
  const int hops = 16 * bench.turns;
  card.shared_clocks = bench.clocks([&] { follow_shared_chain<<<1, 1>>>(words, hops); }) / hops;
}

}  // namespace warpbook
