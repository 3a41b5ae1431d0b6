/// @file
/// Stands in for CUDA's asynchronous copies from global to shared memory.
#pragma once
#pragma GCC system_header

#include "emulated/services.h"

inline void __pipeline_memcpy_async(void* to_shared, const void* from_global, std::size_t bytes,
                                    std::size_t zero_bytes = 0) {
  warpbook::emulator::start_copy(to_shared, from_global, bytes, bytes - zero_bytes);
}
inline void __pipeline_commit() { warpbook::emulator::commit_copies(); }
inline void __pipeline_wait_prior(std::size_t groups_left) {
  warpbook::emulator::wait_for_copies(groups_left);
}
