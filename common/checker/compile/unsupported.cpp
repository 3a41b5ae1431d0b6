#include "common/checker/compile/unsupported.h"

#include <fmt/format.h>

#include <array>
#include <cctype>

#include "common/base/text.h"
#include "common/checker/compile/cures.h"
#include "common/checker/compile/toolchain.h"
#include "common/report/fault_text.h"

namespace warpbook {
namespace {

struct Feature {
  std::string_view name;
  std::string_view prefixes;  ///< Of the headers and the functions that belong to it.
};

constexpr std::array missing_features{
    Feature{"CUTLASS", "cutlass/ cute/"},
    Feature{"this part of cuRAND", "curand"},
    Feature{"this part of cuFFT", "cufft"},
    Feature{"cuSPARSE", "cusparse"},
    Feature{"cuSOLVER", "cusolver"},
    Feature{"cuDNN", "cudnn"},
    Feature{"cuBLASLt", "cublasLt"},
    Feature{"this part of cuBLAS", "cublas CUBLAS_"},
    Feature{"NCCL", "nccl"},
    Feature{"NPP", "npp"},
    Feature{"NVRTC", "nvrtc"},
    Feature{"NVTX", "nvtx"},
    Feature{"NVML", "nvml"},
    Feature{"nvJPEG", "nvjpeg"},
    Feature{"cuTENSOR", "cutensor"},
    Feature{"NVSHMEM", "nvshmem"},
    Feature{"PyTorch extensions", "torch/ ATen/ c10/"},
    Feature{"graphics interoperability", "cuda_gl_interop cudaGraphics cudaGL"},
    Feature{"this kind of graph node or call", "cudaGraph"},
    Feature{"mipmaps", "cudaMallocMipmapped cudaGetMipmapped cudaFreeMipmapped"},
    Feature{"memory that processes share", "cudaIpc"},
    Feature{"this call of the runtime API", "cuda"},
};

std::optional<Fault> refusal_of(const std::string& name) {
  for (const Feature& feature : missing_features) {
    for (const std::string& prefix : split(feature.prefixes, ' ')) {
      if (name.starts_with(prefix))
        return unsupported_fault(fmt::format("{} ({})", feature.name, name));
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Fault> unsupported_in_error(const Location& error) {
  std::optional<Fault> refusal;
  const std::vector<std::string> quoted = split(error.note, '"');
  const std::string header = missing_header(error.note);
  // Such a header is the project's own, or else one that the toolkit should have.
  const bool is_supported = header.starts_with("curand") ||
                            (header.starts_with("cuda") && !header.starts_with("cuda_gl"));
  if (!header.empty() && !is_supported) {
    refusal = refusal_of(header);
  } else if (quoted.size() == 3 && quoted[2] == " is undefined" &&
             (quoted[1].starts_with("cublas") || quoted[1].starts_with("CUBLAS_"))) {
    // The emulator's own header declares only what it has. If it has this, an #include is missing.
    const fs::path declarations =
        Toolchain::get().checkout / "common/emulator/runtime/include/cublas_v2.h";
    if (!contains(read_file(declarations), quoted[1])) refusal = refusal_of(quoted[1]);
  }
  if (refusal) refusal->locations = {{error.file, error.line, "used here"}};
  return refusal;
}

std::optional<Fault> unsupported_call(const std::string& function) {
  if (contains(function, "(")) return std::nullopt;  // NVIDIA's are all C functions.
  if (function.ends_with("_ptsz") || function.ends_with("_ptds"))
    return unsupported_fault("a default stream for each thread (--default-stream per-thread)");
  const std::string name = function.substr(0, function.rfind("_v2"));
  const bool is_drivers = name.starts_with("cu") && name.size() > 2 &&
                          std::isupper(static_cast<unsigned char>(name[2])) != 0;
  return is_drivers ? unsupported_fault(fmt::format("the driver API ({})", name))
                    : refusal_of(name);
}

}  // namespace warpbook
