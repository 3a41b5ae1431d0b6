// The runtime API's launches, and its questions about kernels.
#include <set>

#include "common/emulator/machine/limits.h"
#include "common/emulator/runtime/registry.h"
#include "common/emulator/runtime/streams.h"

using namespace warpbook::emulator;
using namespace warpbook::emulator::runtime;

namespace {

/// What stands between the chevrons.
struct Configuration {
  dim3 grid;
  dim3 block;
  size_t shared_bytes;
  cudaStream_t stream;
  std::vector<std::uint64_t> where = callers();
};

/// A launch's arguments may make launches of their own, so these nest.
thread_local std::vector<Configuration> configurations;
/// nvcc's code stands between the chevrons and the launch itself, with the kernel's own line.
thread_local std::vector<std::uint64_t> chevrons_at;

/// The kernels that may have clusters of more than the portable size.
struct LargeClusters : std::set<protocol::Number> {};

/// What a launch's attributes ask for.
struct Attributes {
  bool is_cooperative = false;
  std::array<protocol::Number, 3> cluster{};
};

Attributes attributes_of(const cudaLaunchConfig_t& config) {
  Attributes attributes;
  for (unsigned index = 0; index < config.numAttrs; ++index) {
    const auto& value = config.attrs[index].val;
    if (config.attrs[index].id == cudaLaunchAttributeClusterDimension)
      attributes.cluster = {value.clusterDim.x, value.clusterDim.y, value.clusterDim.z};
    if (config.attrs[index].id == cudaLaunchAttributeCooperative)
      attributes.is_cooperative = value.cooperative != 0;
  }
  return attributes;
}

bool allows_large_clusters(protocol::Number kernel) {
  const auto lock = lock_tables();
  return lasting<LargeClusters>().contains(kernel);
}

cudaError_t launch(const void* function, const Configuration& configuration, void** arguments,
                   const Attributes& attributes = {}) {
  const Reply kernel = find_kernel(function);
  if (kernel.error != cudaSuccess) return kernel.error;
  std::string packed;
  for (const auto& [offset, bytes] : protocol::unpack<protocol::Parameter>(kernel.data)) {
    packed.resize(offset);
    packed.append(static_cast<const char*>(*arguments++), bytes);
  }
  // NOLINTNEXTLINE(misc-misplaced-const): a stream is a handle.
  const auto& [grid, block, shared_bytes, stream, where] = configuration;
  const protocol::RunKernel call{kernel.value,
                                 {grid.x, grid.y, grid.z},
                                 {block.x, block.y, block.z},
                                 shared_bytes,
                                 attributes.is_cooperative ? 1U : 0U,
                                 attributes.cluster,
                                 allows_large_clusters(kernel.value) ? 1U : 0U};
  return enqueue(stream,
                 [call, packed, at = chevrons_at.empty() ? where : std::exchange(chevrons_at, {})](
                     protocol::Number number) {
                   const Reply reply = ask({call, packed, at, number});
                   hold_printed(reply.data);
                   return reply.error;
                 });
}

cudaError_t describe(const void* function, protocol::KernelFacts& facts) {
  Reply reply = find_kernel(function);
  if (reply.error == cudaSuccess) reply = ask_from_here(protocol::DescribeKernel{reply.value});
  if (reply.error == cudaSuccess) facts = protocol::unpack<protocol::KernelFacts>(reply.data).at(0);
  return reply.error;
}

}  // namespace

// nvcc's host code calls these.
extern "C" {

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes,
                                     cudaStream_t stream) {
  configurations.push_back({grid, block, shared_bytes, stream});
  return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t* shared_bytes,
                                       cudaStream_t* stream) {
  if (configurations.empty()) return finish(cudaErrorMissingConfiguration);
  Configuration& last = configurations.back();
  std::tie(*grid, *block, *shared_bytes, *stream, chevrons_at) =
      std::tie(last.grid, last.block, last.shared_bytes, last.stream, last.where);
  configurations.pop_back();
  return cudaSuccess;
}

cudaError_t __cudaGetKernel(const void** kernel, const void* function) {
  *kernel = function;
  return cudaSuccess;
}

cudaError_t __cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                               size_t shared_bytes, cudaStream_t stream) {
  return launch(kernel, {grid, block, shared_bytes, stream, {}}, arguments);
}

}  // extern "C"

cudaError_t cudaLaunchKernel(const void* function, dim3 grid, dim3 block, void** arguments,
                             size_t shared_bytes, cudaStream_t stream) {
  return launch(function, {grid, block, shared_bytes, stream}, arguments);
}

cudaError_t cudaLaunchCooperativeKernel(const void* function, dim3 grid, dim3 block,
                                        void** arguments, size_t shared_bytes,
                                        cudaStream_t stream) {
  return launch(function, {grid, block, shared_bytes, stream}, arguments, {.is_cooperative = true});
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* config, const void* function,
                                void** arguments) {
  return launch(function,
                {config->gridDim, config->blockDim, config->dynamicSmemBytes, config->stream},
                arguments, attributes_of(*config));
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* function) {
  protocol::KernelFacts facts{};
  if (const cudaError_t error = describe(function, facts)) return error;
  cudaFuncAttributes known{};
  known.maxThreadsPerBlock = static_cast<int>(facts.max_threads);
  known.sharedSizeBytes = facts.static_shared_bytes;
  known.maxDynamicSharedSizeBytes = static_cast<int>(facts.max_dynamic_bytes);
  known.localSizeBytes = facts.local_bytes;
  known.ptxVersion = known.binaryVersion = 80;
  known.preferredShmemCarveout = cudaSharedmemCarveoutDefault;
  return give(attributes, known);
}

cudaError_t cudaFuncSetAttribute(const void* function, cudaFuncAttribute attribute, int value) {
  const Reply kernel = find_kernel(function);
  if (kernel.error != cudaSuccess) return kernel.error;
  if (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize) {
    return ask_from_here(
               protocol::SetSharedLimit{kernel.value, static_cast<protocol::Number>(value)})
        .error;
  }
  if (attribute == cudaFuncAttributeNonPortableClusterSizeAllowed) {
    const auto lock = lock_tables();
    lasting<LargeClusters>().erase(kernel.value);
    if (value != 0) lasting<LargeClusters>().insert(kernel.value);
    return finish();
  }
  const bool is_percentage =
      value >= cudaSharedmemCarveoutDefault && value <= cudaSharedmemCarveoutMaxShared;
  return finish(attribute == cudaFuncAttributePreferredSharedMemoryCarveout && is_percentage
                    ? cudaSuccess
                    : cudaErrorInvalidValue);
}

cudaError_t cudaFuncSetCacheConfig(const void* function, cudaFuncCache /*preference*/) {
  return find_kernel(function).error;
}

cudaError_t cudaFuncSetSharedMemConfig(const void* function, cudaSharedMemConfig /*banks*/) {
  return find_kernel(function).error;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* function,
                                                          int threads, size_t shared_bytes) {
  if (threads <= 0) return finish(cudaErrorInvalidValue);
  protocol::KernelFacts facts{};
  if (const cudaError_t error = describe(function, facts)) return error;
  const bool fits = static_cast<unsigned>(threads) <= facts.max_threads &&
                    shared_bytes <= facts.max_dynamic_bytes;
  return give(blocks, fits ? static_cast<int>(
                                 resident_blocks(threads, facts.static_shared_bytes + shared_bytes))
                           : 0);
}

cudaError_t cudaOccupancyMaxActiveClusters(int* clusters, const void* function,
                                           const cudaLaunchConfig_t* config) {
  const dim3 block = config->blockDim;
  int blocks = 0;
  if (const cudaError_t error = cudaOccupancyMaxActiveBlocksPerMultiprocessor(
          &blocks, function, static_cast<int>(block.x * block.y * block.z),
          config->dynamicSmemBytes))
    return error;
  const auto [x, y, z] = attributes_of(*config).cluster;
  return give(clusters, blocks * multiprocessors() / std::max(static_cast<int>(x * y * z), 1));
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks,
                                                                   const void* function,
                                                                   int threads, size_t shared_bytes,
                                                                   unsigned /*flags*/) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, function, threads, shared_bytes);
}
