#include "common/cuda/kernel_spy.h"

#include <cupti.h>
#include <cxxabi.h>

#include <cstdlib>
#include <memory>
#include <mutex>
#include <utility>

#include "common/cuda/check.h"

namespace warpbook {
namespace {

// CUPTI's callbacks take no argument of the caller's, and may come on a thread of its own.
std::mutex seen_mutex;
std::vector<SeenKernel> seen;

std::string demangled(const char* name) {
  const std::unique_ptr<char, decltype(&std::free)> plain(
      abi::__cxa_demangle(name, nullptr, nullptr, nullptr), std::free);
  return plain == nullptr ? name : plain.get();
}

void CUPTIAPI lend_buffer(std::uint8_t** buffer, std::size_t* size, std::size_t* most_records) {
  *size = 1 << 20;
  *buffer = new std::uint8_t[*size];
  *most_records = 0;
}

void CUPTIAPI read_buffer(CUcontext /*context*/, std::uint32_t /*stream*/, std::uint8_t* buffer,
                          std::size_t /*size*/, std::size_t used) {
  const std::unique_ptr<std::uint8_t[]> owned(buffer);
  const std::scoped_lock lock(seen_mutex);
  for (CUpti_Activity* record = nullptr;
       cuptiActivityGetNextRecord(buffer, used, &record) == CUPTI_SUCCESS;) {
    if (record->kind != CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL) continue;
    // Later versions of the record only add fields at its end.
    const auto& kernel = *reinterpret_cast<const CUpti_ActivityKernel9*>(record);
    const auto extent = [](unsigned x, unsigned y, unsigned z) { return Extent{x, y, z}; };
    seen.push_back({demangled(kernel.name), extent(kernel.gridX, kernel.gridY, kernel.gridZ),
                    extent(kernel.blockX, kernel.blockY, kernel.blockZ), kernel.registersPerThread,
                    kernel.staticSharedMemory + kernel.dynamicSharedMemory});
  }
}

}  // namespace

std::vector<SeenKernel> kernels_launched_by(const std::function<void()>& work) {
  if (cuptiActivityRegisterCallbacks(lend_buffer, read_buffer) != CUPTI_SUCCESS ||
      cuptiActivityEnable(CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL) != CUPTI_SUCCESS) {
    return {};
  }
  work();
  check_launch();
  cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED);
  cuptiActivityDisable(CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL);
  const std::scoped_lock lock(seen_mutex);
  return std::exchange(seen, {});
}

}  // namespace warpbook
