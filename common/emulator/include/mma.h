/// @file
/// Stands in for WMMA, on 16x16x16 fragments of FP16 or BF16 with FP32 sums. CUDA does not say
/// which lane holds which element. Here they lie as on an H100.
#pragma once
#pragma GCC system_header

#include <type_traits>

#include "vector_types.h"
#include "warpbook/ptx.h"

namespace nvcuda::wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

template <class Use, int M, int N, int K, class T, class Layout = void>
struct fragment {
  static_assert(M == 16 && N == 16 && K == 16, "the emulator has only 16x16x16 fragments");
  static_assert(std::is_same_v<Use, accumulator> ? std::is_same_v<T, float> : sizeof(T) == 2,
                "the emulator has only FP16 and BF16 operands, and FP32 sums");
  static constexpr int num_elements = 8;
  using element_type = T;

  union {
    T x[num_elements];
    unsigned pairs[4];
  };
};

using Sums = fragment<accumulator, 16, 16, 16, float>;

template <class Fragment, class Value>
void fill_fragment(Fragment& filled, const Value& value) {
  for (auto& element : filled.x) element = static_cast<float>(value);
}

template <class Use, class T, class Layout>
void load_matrix_sync(fragment<Use, 16, 16, 16, T, Layout>& loaded, const T* corner,
                      unsigned pitch) {
  using namespace warpbook::emulator;
  constexpr bool is_a = std::is_same_v<Use, matrix_a>;
  constexpr bool runs_along_k = is_a == std::is_same_v<Layout, row_major>;
  // Which 8x8 matrix this lane names a row of: a's go down and then along k, and b's the other way.
  const int matrix = own_lane() / 8;
  const int across_k = 8 * (is_a ? matrix % 2 : matrix / 2);
  const int along_k = 8 * (is_a ? matrix / 2 : matrix % 2);
  const std::size_t line = (runs_along_k ? across_k : along_k) + own_lane() % 8;
  load_matrices(loaded.pairs, corner + line * pitch + (runs_along_k ? along_k : across_k),
                runs_along_k ? MatrixLoad::wmma : MatrixLoad::wmma_transposed);
}

inline std::size_t place_of_sum(int element, std::size_t pitch, layout_t layout) {
  const int lane = warpbook::emulator::own_lane();
  const int row = lane / 4 + element / 2 % 2 * 8;
  const int col = lane % 4 * 2 + element % 2 + element / 4 * 8;
  return layout == mem_row_major ? row * pitch + col : col * pitch + row;
}

inline void load_matrix_sync(Sums& sums, const float* corner, unsigned pitch, layout_t layout) {
  for (int element = 0; element < 8; ++element)
    sums.x[element] = corner[place_of_sum(element, pitch, layout)];
}

inline void store_matrix_sync(float* corner, const Sums& sums, unsigned pitch, layout_t layout) {
  for (int element = 0; element < 8; ++element) {
    float* const cell = &corner[place_of_sum(element, pitch, layout)];
    if (layout == mem_col_major) {
      *cell = sums.x[element];
    } else if (element % 2 == 0) {
      *reinterpret_cast<float2*>(cell) = make_float2(sums.x[element], sums.x[element + 1]);
    }
  }
}

template <class T, class LayoutA, class LayoutB>
void mma_sync(Sums& result, const fragment<matrix_a, 16, 16, 16, T, LayoutA>& a,
              const fragment<matrix_b, 16, 16, 16, T, LayoutB>& b, const Sums& start) {
  result = start;
  warpbook::emulator::multiply_fragments(result.x, a.pairs, b.pairs[0], b.pairs[1],
                                         T::fraction_bits);
  warpbook::emulator::multiply_fragments(result.x + 4, a.pairs, b.pairs[2], b.pairs[3],
                                         T::fraction_bits);
}

}  // namespace nvcuda::wmma
