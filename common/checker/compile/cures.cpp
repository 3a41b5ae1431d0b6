#include "common/checker/compile/cures.h"

#include <algorithm>
#include <array>

#include "common/base/text.h"
#include "common/checker/compile/nvcc_flags.h"

namespace warpbook {
namespace {

struct Cure {
  /// An error needs this cure if it holds one of these. Parts with `*` between must all be there.
  std::string_view symptoms;
  std::string_view advice;
  std::string_view flag{};  ///< Gets round the error.
};

constexpr std::string_view with_removed_calls = "--pre-include=warpbook/removed_calls.h";
constexpr std::string_view with_maskless_warps = "--pre-include=warpbook/maskless_warps.h";

constexpr std::array error_cures{
    Cure{"requires separate compilation mode|is only allowed on the compute_35",
         "A kernel that launches another needs nvcc's flag -rdc=true.", "-rdc=true"},
    Cure{"__cluster|this_cluster|cluster_group|cp_async_bulk|barrier_arrive_tx|barrier_expect_tx|"
         "memcpy_async_tx|fence_proxy_async|before_SM_90",
         "Clusters and TMA came with Hopper, and need nvcc's flag -arch=sm_90a.", for_hopper},
    Cure{"requires at least C++17|requires C++17|requires C++ 17",
         "Thrust, CUB and libcu++ now need -std=c++17 or later.", "-std=c++17"},
    Cure{"cudaThreadSynchronize",
         "CUDA 13 removed cudaThreadSynchronize. Call cudaDeviceSynchronize.", with_removed_calls},
    Cure{"cudaThreadExit", "CUDA 13 removed cudaThreadExit. Call cudaDeviceReset.",
         with_removed_calls},
    Cure{"cudaThreadSet|cudaThreadGet",
         "CUDA 13 removed the calls that start with cudaThread. Write cudaDevice in its place.",
         with_removed_calls},
    Cure{"cudaDeviceProp*clockRate",
         "CUDA 13 removed clockRate. Ask cudaDeviceGetAttribute for cudaDevAttrClockRate.",
         with_removed_calls},
    Cure{"cudaDeviceProp*memoryClockRate",
         "CUDA 13 removed memoryClockRate. Ask cudaDeviceGetAttribute for "
         "cudaDevAttrMemoryClockRate.",
         with_removed_calls},
    Cure{"cudaDeviceProp*computeMode",
         "CUDA 13 removed computeMode. Ask cudaDeviceGetAttribute for cudaDevAttrComputeMode.",
         with_removed_calls},
    Cure{"cudaDeviceProp*kernelExecTimeoutEnabled",
         "CUDA 13 removed kernelExecTimeoutEnabled. Ask cudaDeviceGetAttribute for "
         "cudaDevAttrKernelExecTimeout.",
         with_removed_calls},
    Cure{"cudaDeviceProp*singleToDoublePrecisionPerfRatio",
         "CUDA 13 removed singleToDoublePrecisionPerfRatio. Ask cudaDeviceGetAttribute for "
         "cudaDevAttrSingleToDoublePrecisionPerfRatio.",
         with_removed_calls},
    Cure{"cudaDeviceProp*deviceOverlap", "CUDA 13 removed deviceOverlap. Read asyncEngineCount.",
         with_removed_calls},
    Cure{"cudaDeviceProp*maxTexture1DLinear",
         "CUDA 13 removed maxTexture1DLinear. Call cudaDeviceGetTexture1DLinearMaxWidth.",
         with_removed_calls},
    Cure{"cudaDeviceProp*cooperativeMultiDeviceLaunch",
         "CUDA 13 removed cooperativeMultiDeviceLaunch, with the launches that it describes.",
         with_removed_calls},
    Cure{"convert*cudaMemLocation|no instance*cudaMemPrefetchAsync|no instance*cudaMemAdvise|"
         "no matching*cudaMemPrefetchAsync|no matching*cudaMemAdvise",
         "Since CUDA 13, cudaMemPrefetchAsync and cudaMemAdvise take "
         "cudaMemLocation{cudaMemLocationTypeDevice, device} for the device, and a prefetch takes "
         "a 0 before its stream.",
         with_removed_calls},
    Cure{R"("__shfl"|"__shfl_up"|"__shfl_down"|"__shfl_xor")",
         "Shuffles without _sync are gone from compute capability 7.0 on. Add _sync to the name, "
         "and pass the mask of the lanes that take part first: __shfl_down_sync(0xffffffff, value, "
         "1).",
         with_maskless_warps},
    Cure{"is a vote without a mask",
         "Votes without _sync are gone from compute capability 7.0 on. Add _sync to the name, and "
         "pass the mask of the lanes that take part first: __ballot_sync(0xffffffff, predicate).",
         with_maskless_warps},
    Cure{"texture is not a template|\"texture\" is undefined|cudaBindTexture|cudaUnbindTexture|"
         "surface is not a template|cudaBindSurface",
         "CUDA 12 removed texture and surface references. Make a cudaTextureObject_t with "
         "cudaCreateTextureObject, pass it to the kernel, and read it with tex2D<float>(object, x, "
         "y)."},
    Cure{"__host__ function*cudaDeviceSynchronize",
         "CUDA 12 removed cudaDeviceSynchronize from device code. Launch the work that needs the "
         "children's results into the stream cudaStreamTailLaunch."},
    Cure{"extended character \xC2\xA0|stray '\\302'",
         "That is a no-break space, as in code that was copied from a web page. It looks like a "
         "space. Delete it, and type a plain one."},
    Cure{"cudaConfigureCall|cudaSetupArgument",
         "CUDA 10 removed this way to launch. Use <<<grid, block>>>, or cudaLaunchKernel."},
    Cure{"namespace \"cub\" has no member \"Sum\"|namespace \"cub\" has no member \"Max\"|"
         "namespace \"cub\" has no member \"Min\"",
         "CUDA 13 removed cub::Sum, cub::Max and cub::Min. Use cuda::std::plus<>, cuda::maximum<> "
         "and cuda::minimum<>."},
    Cure{"thrust*unary_function|thrust*binary_function",
         "CUDA 13 removed this base class from Thrust. A functor needs none, so delete it.",
         with_removed_calls},
    Cure{"identifier \"cublas*is undefined", "Add #include <cublas_v2.h> before this line."},
    Cure{"atomicAdd*already been defined",
         "CUDA has had atomicAdd for doubles since compute capability 6.0. Delete this one."},
    Cure{"calling a __host__ function*from a __",
         "Device code can call only functions that are marked __device__, or __host__ __device__."},
    Cure{"a __global__ function call must be configured",
         "Launch a kernel with its grid and its block: kernel<<<blocks, threads>>>(arguments)."},
    Cure{"a host function call cannot be configured",
         "Only a kernel can be launched. Mark the function __global__."},
    Cure{"expected primary-expression before '<'|'threadIdx' was not declared|"
         "'blockIdx' was not declared|'__global__' does not name a type",
         "A .cpp or .c file is host code. Name the file .cu, or add -x cu."},
};

/// Here a symptom is the start of a header's name.
constexpr std::array header_cures{
    Cure{"helper_",
         "That header is not in the CUDA Toolkit, but in the folder Common of NVIDIA's "
         "cuda-samples. Get those, and add -I cuda-samples/Common."},
    Cure{"cutil",
         "That header came with samples that NVIDIA withdrew in CUDA 5. Remove it, and check each "
         "call's result with a macro of your own."},
    Cure{"curand",
         "This CUDA Toolkit was installed without cuRAND's headers. Add its package libcurand-dev, "
         "or set WARPBOOK_FETCH_NVCC=1 and build Warpbook afresh with WARPBOOK_CUDA=OFF."},
    Cure{"nvToolsExt", "CUDA 13 moved that header. Include <nvtx3/nvToolsExt.h>."},
    Cure{"device_functions_decls.h|math_functions.hpp|texture_fetch_functions.h|"
         "cuda_texture_types.h|cuda_surface_types.h|surface_functions.h",
         "CUDA no longer has that header, and nvcc includes what replaced it. Remove the line."},
    Cure{"windows.h|Windows.h|conio.h|tchar.h|stdafx.h|io.h|direct.h|intrin.h",
         "That header is Windows' own. Remove it, with the calls that need it."},
    Cure{"",
         "If the header is the project's, add -I and the folder that holds it. If it is a "
         "library's, install that library's development package."},
};

bool shows(const std::string& error, const Cure& cure) {
  return std::ranges::any_of(split(cure.symptoms, '|'), [&](const std::string& symptom) {
    return std::ranges::all_of(split(symptom, '*'),
                               [&](const std::string& part) { return contains(error, part); });
  });
}

}  // namespace

std::string missing_header(const std::string& error) {
  if (contains(error, ": No such file")) return split(error, ':')[0];
  return contains(error, "' file not found") ? split(error, '\'').at(1) : "";
}

std::string cure_for(const std::string& error) {
  if (const std::string header = missing_header(error); !header.empty()) {
    for (const Cure& cure : header_cures) {
      for (const std::string& start : split(cure.symptoms, '|')) {
        if (header.starts_with(start)) return std::string(cure.advice);
      }
    }
  }
  for (const Cure& cure : error_cures) {
    if (shows(error, cure)) return std::string(cure.advice);
  }
  return "";
}

std::vector<Workaround> workarounds_for(const std::string& output) {
  std::vector<std::string> errors = split_lines(output);
  // The source lines that errors quote are indented.
  std::erase_if(errors, [](const std::string& line) {
    return line.starts_with(' ') || !contains(line, "error");
  });
  std::vector<Workaround> workarounds;
  for (const Cure& cure : error_cures) {
    const auto needs_it = [&](const std::string& error) { return shows(error, cure); };
    if (cure.flag.empty() || std::ranges::none_of(errors, needs_it)) continue;
    const std::string done = cure.flag.starts_with("--pre-include")
                                 ? " Here the old form was made to work."
                                 : " Here that flag was added.";
    workarounds.push_back({std::string(cure.flag), std::string(cure.advice) + done});
  }
  return workarounds;
}

}  // namespace warpbook
