// The baseline, and what to write at work.

#include "chapters/12_stencil/npp/with_npp.h"

#include <nppi_filtering_functions.h>

#include <algorithm>
#include <memory>
#include <string>

#include "common/base/error.h"
#include "common/cuda/buffer.h"

using namespace warpbook;

namespace {

NppStreamContext default_stream() {
  NppStreamContext context{};
  cudaDeviceProp device{};
  check(cudaGetDevice(&context.nCudaDeviceId));
  check(cudaGetDeviceProperties(&device, context.nCudaDeviceId));
  context.nMultiProcessorCount = device.multiProcessorCount;
  context.nMaxThreadsPerMultiProcessor = device.maxThreadsPerMultiProcessor;
  context.nMaxThreadsPerBlock = device.maxThreadsPerBlock;
  context.nSharedMemPerBlock = device.sharedMemPerBlock;
  context.nCudaDevAttrComputeCapabilityMajor = device.major;
  context.nCudaDevAttrComputeCapabilityMinor = device.minor;
  return context;
}

// NPP turns the window half round, as a convolution does, so its weights are ours in reverse.
NppStatus filter_with_npp(const float* in, const float* reversed, float* out, int rows, int cols,
                          const NppStreamContext& stream) {
  const NppiSize size{cols, rows};
  const int row_bytes = cols * static_cast<int>(sizeof(float));
  return nppiFilterBorder_32f_C1R_Ctx(in, row_bytes, size, {0, 0}, out, row_bytes, size, reversed,
                                      {5, 5}, {2, 2}, NPP_BORDER_REPLICATE, stream);
}

}  // namespace

bool has_npp() { return true; }

Call set_up_npp(const Arguments& given) {
  std::vector<float> weights(25);
  std::copy_n(static_cast<const float*>(given.pointers[1]), weights.size(), weights.rbegin());
  const auto reversed = std::make_shared<DeviceBuffer<float>>(weights);
  return Call([reversed, stream = default_stream()](const Arguments& arguments) {
    const NppStatus status = filter_with_npp(
        static_cast<const float*>(arguments.pointers[0]), reversed->data(),
        static_cast<float*>(arguments.pointers[2]), arguments.shape[0], arguments.shape[1], stream);
    if (status < 0) throw Error("NPP failed with status " + std::to_string(status) + ".");
  });
}
