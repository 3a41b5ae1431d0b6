// The one call of the driver API that the emulator has, and the runtime's ways to find it.
#include <cuda.h>

#include <cstring>

#include "common/emulator/protocol/tensor_map.h"
#include "common/emulator/runtime/calls.h"

using namespace warpbook::emulator;
using namespace warpbook::emulator::runtime;

namespace {

/// In the order of CUtensorMapDataType.
constexpr std::array<std::uint32_t, 13> map_element_bytes{1, 2, 4, 4, 8, 8, 2, 4, 8, 2, 4, 4, 4};

/// The limits that the driver's manual gives.
bool is_valid(const protocol::TensorMap& map) {
  const std::uint32_t row_bytes = map.box[0] * map.element_bytes;
  bool is_valid = map.start % 16 == 0 && row_bytes % 16 == 0 &&
                  (map.swizzle_bytes == 16 || row_bytes <= map.swizzle_bytes);
  for (std::uint32_t axis = 0; axis < map.axes; ++axis) {
    is_valid &= map.extents[axis] > 0 && map.box[axis] - 1 < protocol::TensorMap::longest_box &&
                (axis == 0 || (map.strides[axis] % 16 == 0 && map.strides[axis] >> 40 == 0));
  }
  return is_valid;
}

cudaError_t find_entry_point(std::string_view symbol, void** function,
                             cudaDriverEntryPointQueryResult* status) {
  if (symbol != "cuTensorMapEncodeTiled") {
    const std::string feature = "the driver API (" + std::string(symbol) + ")";
    return ask_from_here(protocol::UnsupportedCall{}, feature).error;
  }
  if (status != nullptr) *status = cudaDriverEntryPointSuccess;
  return give(function, reinterpret_cast<void*>(&cuTensorMapEncodeTiled));
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
CUresult cuTensorMapEncodeTiled(CUtensorMap* result, CUtensorMapDataType type, cuuint32_t axes,
                                void* start, const cuuint64_t* extents, const cuuint64_t* strides,
                                const cuuint32_t* box, const cuuint32_t* steps,
                                CUtensorMapInterleave interleave, CUtensorMapSwizzle swizzle,
                                CUtensorMapL2promotion /*promotion*/,
                                CUtensorMapFloatOOBfill fill) {
  if (result == nullptr || axes - 1 >= protocol::TensorMap::most_axes ||
      type >= map_element_bytes.size() || swizzle > CU_TENSOR_MAP_SWIZZLE_128B)
    return CUDA_ERROR_INVALID_VALUE;
  protocol::TensorMap map{protocol::TensorMap::encoded,
                          axes,
                          map_element_bytes[type],
                          16U << swizzle,
                          address_of(start),
                          {},
                          {},
                          {}};
  bool is_plain =
      interleave == CU_TENSOR_MAP_INTERLEAVE_NONE && fill == CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE;
  for (std::uint32_t axis = 0; axis < axes; ++axis) {
    if (extents[axis] > UINT32_MAX || steps[axis] - 1 >= 8) return CUDA_ERROR_INVALID_VALUE;
    map.strides[axis] = axis == 0 ? map.element_bytes : strides[axis - 1];
    map.extents[axis] = extents[axis];
    map.box[axis] = box[axis];
    is_plain &= axis == 0 || steps[axis] == 1;
  }
  if (!is_valid(map)) return CUDA_ERROR_INVALID_VALUE;
  if (!is_plain || (map.swizzle_bytes > 16 && box[0] * map.element_bytes < map.swizzle_bytes)) {
    ask_from_here(protocol::UnsupportedCall{},
                  "tensor maps that interleave, skip elements, fill with NaN, or have a box "
                  "narrower than their swizzle");
    return CUDA_ERROR_NOT_SUPPORTED;
  }
  static_assert(sizeof map <= sizeof *result);
  std::memset(result, 0, sizeof *result);
  std::memcpy(result, &map, sizeof map);
  return CUDA_SUCCESS;
}

extern "C" {

cudaError_t cudaGetDriverEntryPoint(const char* symbol, void** function,
                                    unsigned long long /*flags*/,
                                    cudaDriverEntryPointQueryResult* status) {
  return find_entry_point(symbol, function, status);
}

cudaError_t cudaGetDriverEntryPointByVersion(const char* symbol, void** function,
                                             unsigned /*version*/, unsigned long long /*flags*/,
                                             cudaDriverEntryPointQueryResult* status) {
  return find_entry_point(symbol, function, status);
}

}  // extern "C"
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
