/// @file
/// What mma.sync and wgmma have in common.
#pragma once

#include <cmath>

#include "common/emulator/instructions/floats.h"
#include "common/emulator/instructions/memory.h"

namespace warpbook::emulator {

/// Waiting for the whole warp also puts its lanes' accesses in order.
inline bool gather_whole_warp(Warp& warp, const Op& op, LaneMask lanes) {
  if (lanes == all_lanes) {
    warp.core->tell(&Observer::warp_barrier, warp, lanes);
    return true;
  }
  warp.core->fail(warp,
                  {.kind = Trouble::Kind::partial_warp,
                   .op = op,
                   .lane = first_lane(lanes),
                   .value = static_cast<std::uint64_t>(std::popcount(lanes))},
                  cudaErrorLaunchFailure);
  return false;
}

/// A tensor core drops the bits that do not fit in a float, where other arithmetic rounds.
inline Bits sum_bits(double sum, const Form& form) {
  if (!form.result.is_float()) {
    return low_bits(static_cast<std::int64_t>(
                        form.saturates ? std::clamp<double>(sum, INT32_MIN, INT32_MAX) : sum),
                    32);
  }
  if (form.result != ptx::f32) return bits_of(sum, form.result);
  const float nearest = with_gpu_nan(static_cast<float>(sum));
  const bool grew = std::abs(nearest) > std::abs(sum) && std::isfinite(nearest);
  return std::bit_cast<std::uint32_t>(nearest) - (grew ? 1 : 0);
}

}  // namespace warpbook::emulator
