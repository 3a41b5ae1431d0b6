// Describes a matrix to TMA.
#pragma once

#include <cuda.h>

#include <optional>
#include <stdexcept>
#include <string>

#include "../operand.h"

// A box is 128 bytes wide, and lies in shared memory swizzled as in step 4.
constexpr int box_cols = 64;

// The driver encodes the map. A program that linked the driver could not start without one, so we
// ask the runtime where the function is.
inline auto* tensor_map_encoder() {
  static void* const function = [] {
    void* found = nullptr;
#if CUDART_VERSION >= 12050
    cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", &found, 12000, cudaEnableDefault);
#else
    cudaGetDriverEntryPoint("cuTensorMapEncodeTiled", &found, cudaEnableDefault);
#endif
    if (found == nullptr) throw std::runtime_error("the driver has no cuTensorMapEncodeTiled.");
    return found;
  }();
  return reinterpret_cast<decltype(&cuTensorMapEncodeTiled)>(function);
}

// TMA reads zeros beyond the matrix's edges, and writes nothing there.
// With `layers`, it is a stack of so many such matrices, and a box lies in one of them.
inline CUtensorMap tensor_map(Operand matrix, unsigned box_rows, std::optional<int> layers = {}) {
  const cuuint64_t extents[] = {cuuint64_t(matrix.row_chunks) * chunk_values,
                                cuuint64_t(matrix.rows), cuuint64_t(layers.value_or(1))};
  const cuuint64_t row_bytes = matrix.row_chunks * sizeof(Chunk);
  const cuuint64_t strides[] = {row_bytes, row_bytes * matrix.rows};
  const cuuint32_t box[] = {box_cols, box_rows, 1};
  const cuuint32_t steps[] = {1, 1, 1};
  CUtensorMap map{};
  const int error = tensor_map_encoder()(
      &map, CU_TENSOR_MAP_DATA_TYPE_BFLOAT16, layers ? 3 : 2, const_cast<Chunk*>(matrix.chunks),
      extents, strides, box, steps, CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_128B,
      CU_TENSOR_MAP_L2_PROMOTION_L2_128B, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
  if (error != 0)
    throw std::runtime_error("cuTensorMapEncodeTiled gave error " + std::to_string(error) + ".");
  return map;
}

// What a kernel knows of its operands. The maps must stay among its arguments, as
// __grid_constant__.
struct MappedOperands {
  CUtensorMap a;
  CUtensorMap b;
  int m;
  int n;
  int k_tiles;

  // One copy brings that many rows.
  MappedOperands(const AlignedOperands& operands, int a_rows, int b_rows)
      : a(tensor_map(operands.a, a_rows)),
        b(tensor_map(operands.b, b_rows)),
        m(operands.a.rows),
        n(operands.b.rows),
        k_tiles(tiles_along(operands.a.row_chunks, box_cols / chunk_values)) {}
};
